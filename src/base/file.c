#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(Arena *arena, int file, size_t limit, Str *content) {
    struct stat info;
    if (fstat(file, &info) != 0)
        return false;
    if (!S_ISREG(info.st_mode)) {
        errno = S_ISDIR(info.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    size_t size = (size_t)info.st_size > limit ? limit + 1 : (size_t)info.st_size;
    char *bytes = arena_alloc(arena, size + 1);
    size_t len = 0;
    while (len < size) {
        ssize_t got = read(file, bytes + len, size - len);
        if (got < 0)
            return false;
        if (got == 0)
            break;
        len += (size_t)got;
    }
    bytes[len] = '\0';
    *content = (Str){bytes, len};
    return true;
}

bool file_read(Arena *arena, int folder, Str path, size_t limit, Str *content) {
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = openat(folder, path.data, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool ok = read_open_file(arena, file, limit, content);
    int cause = errno;
    close(file);
    errno = cause;
    return ok;
}

bool file_exists(Str path) {
    struct stat info;
    return lstat(path.data, &info) == 0;
}

bool file_is_folder(Str path) {
    struct stat info;
    return stat(path.data, &info) == 0 && S_ISDIR(info.st_mode);
}

bool file_real_path(Arena *arena, Str path, Str *real) {
    char *resolved = realpath(path.data, NULL);
    if (!resolved)
        return false;
    *real = str_copy(arena, str_of(resolved));
    free(resolved);
    return true;
}
