/* The built-in words for a supersession, fitted to a record's own status. */
#ifndef ADRFIX_EDIT_PHRASING_H
#define ADRFIX_EDIT_PHRASING_H

#include "status/status.h"

static inline const Language *status_language(StatusText status) {
    return status.language ? status.language : &ENGLISH;
}

/* `words` in capitals or in lower case, if `model` is. */
Str phrasing_in_case_of(Arena *arena, Str words, Str model);
/* The usual word for `value`, in the language and gender of `model`; empty if that has none. */
Str phrasing_status(Arena *arena, Status value, StatusText model);
/* "Superseded", in the language, gender and letter case of `status`. */
Str phrasing_superseded(Arena *arena, StatusText status);
/* What stands before the successor, likewise. */
Str phrasing_superseded_by(Arena *arena, StatusText status);

#endif
