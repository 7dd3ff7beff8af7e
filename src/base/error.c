#include "base/error.h"

#include <errno.h>

bool fail(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->message = str_vformat(&error->arena, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_errno(Error *error, const char *action, Str path) {
    return fail(error, "cannot %s %.*s: %s", action, FMT(path), strerror(errno));
}

void error_free(Error *error) {
    arena_free(&error->arena);
    error->message = (Str){0};
}
