#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "os/clock.h"
#include "os/posix/c_path.h"
#include "os/system.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
const bool SYSTEM_IGNORES_CASE = true;
#else
const bool SYSTEM_IGNORES_CASE = false;
#endif

size_t path_root_length(Str path) {
    return str_at(path, 0) == '/';
}

Str path_from_system(Arena *arena, Str written) {
    (void)arena;
    return written;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * NANOSECONDS_A_SECOND + (uint64_t)time.tv_nsec;
}

static FileKind kind_of(mode_t mode) {
    if (S_ISREG(mode))
        return FILE_REGULAR;
    if (S_ISDIR(mode))
        return FILE_FOLDER;
    return S_ISLNK(mode) ? FILE_LINK : FILE_SPECIAL;
}

static FileInfo describe(const struct stat *found) {
    return (FileInfo){kind_of(found->st_mode),     (size_t)found->st_size,
                      (uint64_t)found->st_dev,     found->st_ino,
                      nanoseconds(found->st_mtim), nanoseconds(found->st_ctim)};
}

bool system_open_file(Str path, Links links, OpenedFile *file) {
    int flags = links == LINKS_REFUSED ? O_NOFOLLOW : 0;
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    file->descriptor = open(C_PATH(path), O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
    if (file->descriptor < 0)
        return false;
    struct stat found;
    if (fstat(file->descriptor, &found) != 0) {
        system_close_file(*file);
        return false;
    }
    file->info = describe(&found);
    return true;
}

bool system_read_file(OpenedFile file, char *bytes, size_t size, size_t *len) {
    for (ssize_t got = 1; got && *len < size; *len += (size_t)got)
        if ((got = read(file.descriptor, bytes + *len, size - *len)) < 0)
            return false;
    return true;
}

void system_close_file(OpenedFile file) {
    close(file.descriptor);
}

bool file_examine(Str path, FileInfo *info, Error *error) {
    struct stat found;
    *info = (FileInfo){FILE_ABSENT};
    if (lstat(C_PATH(path), &found) != 0)
        return errno == ENOENT || errno == ENAMETOOLONG || error_from_errno(error, "read", path);
    *info = describe(&found);
    return true;
}

FileInfo file_target_info(Str path) {
    struct stat found;
    return stat(C_PATH(path), &found) == 0 ? describe(&found) : (FileInfo){FILE_ABSENT};
}

bool file_is_own(Str path) {
    struct stat found;
    return lstat(C_PATH(path), &found) == 0 && S_ISREG(found.st_mode) && found.st_uid == geteuid();
}

bool file_real_path(Arena *arena, Str path, Str *real, Error *error) {
    char *resolved = realpath(C_PATH(path), NULL);
    if (!resolved)
        return error_from_errno(error, "find", path);
    *real = str_copy(arena, str_of(resolved));
    free(resolved);
    return true;
}
