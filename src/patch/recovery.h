/* Ends a write that failed or was killed, from its journal and what is on disk.
 * Each step can itself be killed and run again. */
#ifndef ADRFIX_PATCH_RECOVERY_H
#define ADRFIX_PATCH_RECOVERY_H

#include "patch/journal.h"

/* What a journal may touch. One can arrive with a checkout, so none is trusted for being there. */
typedef struct {
    StrList records; /* from the root */
    StrList places;  /* absolute: the files and folders outside the root that may be written */
} Scope;

/* That every path is folded, and leads neither into `.git` nor through a symbolic link. */
bool scope_check_paths(const Journal *journal, Error *error);

/* Whether a write has left its journal, or its seal, in `root`. */
bool recovery_is_pending(Str root);

/* Finishes the pending write, or undoes it where that is the only way to lose nothing. Hold the
 * writer's lock. Files may come and go, so list them again afterwards. */
bool recovery_run(Str root, Scope scope, Error *error);

/* Takes back every step that was taken, then tidies. */
bool recovery_undo(Journal *journal, Error *error);
/* Removes the temporary files, the folders left empty, and last the journal and its seal. */
bool recovery_tidy(Journal *journal, Error *error);

#endif
