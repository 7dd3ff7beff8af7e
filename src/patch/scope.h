/* What a journal may touch. One can arrive with a checkout, so none is trusted for being there. */
#ifndef ADRFIX_PATCH_SCOPE_H
#define ADRFIX_PATCH_SCOPE_H

#include "patch/journal.h"

typedef struct {
    StrList records; /* from the root */
    StrList places;  /* absolute: the files and folders outside the root that may be written */
} Scope;

/* That every path is folded, and leads neither into `.git` nor through a symbolic link. */
bool scope_check_paths(const Journal *journal, Error *error);
/* That, and that a stored journal stays in the root and the scope. Without an intact seal it may
 * only replace records. */
bool scope_check(const Journal *journal, Scope scope, Error *error);

#endif
