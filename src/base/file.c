#include "base/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"

/* The coarsest file systems keep times to two seconds. */
enum { CLOCK_STEP_SECONDS = 2, NANOSECONDS = 1000000000 };

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

const char *file_terminate_path(char buffer[PATH_MAX], Str path) {
    size_t len = path.len < PATH_MAX && str_find_char(path, '\0') == NOT_FOUND ? path.len : 0;
    memcpy(buffer, str_chars(path), len);
    buffer[len] = '\0';
    return buffer;
}

static bool read_open_file(Arena *arena, int file, Str path, size_t limit, FileContent *content,
                           Error *error) {
    struct stat info;
    if (fstat(file, &info) != 0)
        return error_from_errno(error, "read", path);
    if (!S_ISREG(info.st_mode))
        return error_set(error, ERROR_FILE, "cannot read %.*s: it is no regular file", FMT(path));
    size_t size = (size_t)info.st_size > limit ? limit + 1 : (size_t)info.st_size;
    char *bytes = arena_alloc(arena, size + 1);
    size_t len = 0;
    while (len < size) {
        ssize_t got = read(file, bytes + len, size - len);
        if (got < 0)
            return error_from_errno(error, "read", path);
        if (got == 0)
            break;
        len += (size_t)got;
    }
    bytes[len] = '\0';
    content->text = (Str){bytes, len};
    bool is_new = info.st_mtim.tv_sec + CLOCK_STEP_SECONDS >= time(NULL);
    content->stamp =
        (FileStamp){(size_t)info.st_size, info.st_ino,
                    (uint64_t)info.st_mtim.tv_sec * NANOSECONDS + (uint64_t)info.st_mtim.tv_nsec,
                    is_new && len == (size_t)info.st_size ? str_hash(content->text) : 0};
    return true;
}

static bool read_with(Arena *arena, int folder, Str path, int flags, size_t limit,
                      FileContent *content, Error *error) {
    char buffer[PATH_MAX];
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = openat(folder, file_terminate_path(buffer, path),
                      O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
    if (file < 0)
        return error_from_errno(error, "read", path);
    bool ok = read_open_file(arena, file, path, limit, content, error);
    close(file);
    return ok;
}

bool file_read_at(Arena *arena, int folder, Str path, size_t limit, FileContent *content,
                  Error *error) {
    return read_with(arena, folder, path, 0, limit, content, error);
}

bool file_read_unless_link(Arena *arena, int folder, Str path, size_t limit, FileContent *content) {
    return read_with(arena, folder, path, O_NOFOLLOW, limit, content, NULL);
}

bool file_read(Arena *arena, Str path, size_t limit, Str *text, Error *error) {
    FileContent content = {0};
    bool ok = file_read_at(arena, AT_FDCWD, path, limit, &content, error);
    *text = content.text;
    return ok;
}

bool file_read_again(Arena *arena, Str root, Str path, FileContent known, Str *text, Error *error) {
    FileContent now = {0};
    FileStamp then = known.stamp;
    bool same =
        file_read_at(arena, AT_FDCWD, path_join(arena, root, path), then.size, &now, NULL) &&
        now.text.len == then.size && now.stamp.inode == then.inode &&
        now.stamp.modified == then.modified && str_starts(now.text, known.text) &&
        (!then.hash || then.hash == (now.stamp.hash ? now.stamp.hash : str_hash(now.text)));
    *text = now.text;
    return same || file_fail_changed(path, error);
}

bool file_fail_changed(Str path, Error *error) {
    return error_set(error, ERROR_TRY_AGAIN, "%.*s changed while adrfix was running; run it again",
                     FMT(path));
}

bool file_exists(Str path) {
    struct stat info;
    return lstat(C_PATH(path), &info) == 0;
}

bool file_is_folder(Str path) {
    struct stat info;
    return stat(C_PATH(path), &info) == 0 && S_ISDIR(info.st_mode);
}

bool file_is_regular(Str path) {
    struct stat info;
    return stat(C_PATH(path), &info) == 0 && S_ISREG(info.st_mode);
}

bool file_real_path(Arena *arena, Str path, Str *real, Error *error) {
    char *resolved = realpath(C_PATH(path), NULL);
    if (!resolved)
        return error_from_errno(error, "find", path);
    *real = str_copy(arena, str_of(resolved));
    free(resolved);
    return true;
}
