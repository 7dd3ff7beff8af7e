/* A function that can fail takes an Error last and returns false. A caller that needs no reason
 * may pass NULL. */
#ifndef ADRFIX_BASE_ERROR_H
#define ADRFIX_BASE_ERROR_H

#include "base/str.h"

typedef enum {
    ERROR_NONE,
    ERROR_USAGE,       /* a wrong option, argument or PATH */
    ERROR_SETTINGS,    /* wrong, or missing where they are needed */
    ERROR_NO_RECORDS,  /* nothing to check */
    ERROR_FILE,        /* one cannot be read or written */
    ERROR_GIT,         /* git is missing, or refused */
    ERROR_TRY_AGAIN,   /* a file changed meanwhile, or another run is writing */
    ERROR_INTERRUPTED, /* an earlier write was, and a person must look at it */
} ErrorCode;

typedef struct {
    Arena arena;
    ErrorCode code;
    Str message; /* what is wrong, where, and what to do */
} Error;

/* These three are always false, for `return error_set(...)`. */
bool error_set(Error *error, ErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
/* Rewords the error and keeps its code. The arguments may include the old message. */
bool error_reword(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* "cannot ACTION PATH: " and the text for errno. */
bool error_from_errno(Error *error, const char *action, Str path);
void error_free(Error *error);

#endif
