#include "base/error.h"

#include <errno.h>

bool error_set(Error *error, ErrorCode code, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    error->message = str_vformat(&error->arena, format, arguments);
    va_end(arguments);
    return false;
}

bool error_reword(Error *error, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error->message = str_vformat(&error->arena, format, arguments);
    va_end(arguments);
    return false;
}

bool error_from_errno(Error *error, const char *action, Str path) {
    return error_set(error, ERROR_FILE, "cannot %s %.*s: %s", action, FMT(path), strerror(errno));
}

void error_free(Error *error) {
    arena_free(&error->arena);
    *error = (Error){0};
}
