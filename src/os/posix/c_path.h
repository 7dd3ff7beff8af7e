/* Paths for system calls. */
#ifndef ADRFIX_OS_POSIX_C_PATH_H
#define ADRFIX_OS_POSIX_C_PATH_H

#include <limits.h>

#include "base/str.h"

/* `path` with a NUL after it, valid to the end of the block. One that is too long, or holds a NUL,
 * names no file. */
#define C_PATH(path) terminate_path(&(PathBuffer){0}, path)

typedef struct {
    char bytes[PATH_MAX];
} PathBuffer;

static inline const char *terminate_path(PathBuffer *buffer, Str path) {
    size_t len = path.len < PATH_MAX && str_find_char(path, '\0') == NOT_FOUND ? path.len : 0;
    return memcpy(buffer->bytes, str_chars(path), len);
}

#endif
