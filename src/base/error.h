/* The one error convention: a function that can fail takes an Error last and returns false. */
#ifndef ADRFIX_BASE_ERROR_H
#define ADRFIX_BASE_ERROR_H

#include "base/str.h"

typedef struct {
    Arena arena;
    Str message; /* what is wrong, where, and what to do */
} Error;

/* Always false, for `return fail(error, ...)`. The arguments may include the old message. */
bool fail(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* "cannot ACTION PATH: " and the text for errno. */
bool fail_errno(Error *error, const char *action, Str path);
void error_free(Error *error);

#endif
