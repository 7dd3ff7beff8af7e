#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "os/clock.h"

/* The coarsest file systems keep times to two seconds. */
enum { CLOCK_STEP_SECONDS = 2 };

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

const char *file_terminate_path(char buffer[PATH_MAX], Str path) {
    size_t len = path.len < PATH_MAX && str_find_char(path, '\0') == NOT_FOUND ? path.len : 0;
    memcpy(buffer, str_chars(path), len);
    buffer[len] = '\0';
    return buffer;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * NANOSECONDS_A_SECOND + (uint64_t)time.tv_nsec;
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
        (FileStamp){(size_t)info.st_size, info.st_ino, nanoseconds(info.st_mtim),
                    is_new && len == (size_t)info.st_size ? str_hash(content->text) : 0};
    return true;
}

static bool read_with(Arena *arena, Str folder, Str path, int flags, size_t limit,
                      FileContent *content, Error *error) {
    Str whole = folder.len && str_at(path, 0) != '/' ? CONCAT(arena, folder, STR("/"), path) : path;
    /* Without O_NONBLOCK, opening a named pipe would wait for ever. */
    int file = open(C_PATH(whole), O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags);
    if (file < 0)
        return error_from_errno(error, "read", path);
    bool ok = read_open_file(arena, file, path, limit, content, error);
    close(file);
    return ok;
}

bool file_load(Arena *arena, Str folder, Str path, size_t limit, FileContent *content,
               Error *error) {
    return read_with(arena, folder, path, 0, limit, content, error);
}

bool file_load_unless_link(Arena *arena, Str folder, Str path, size_t limit, FileContent *content) {
    return read_with(arena, folder, path, O_NOFOLLOW, limit, content, NULL);
}

bool file_read(Arena *arena, Str path, size_t limit, Str *text, Error *error) {
    FileContent content = {0};
    bool ok = file_load(arena, (Str){0}, path, limit, &content, error);
    *text = content.text;
    return ok;
}

bool file_read_again(Arena *arena, Str root, Str path, FileContent known, Str *text, Error *error) {
    FileContent now = {0};
    FileStamp then = known.stamp;
    bool same = file_load(arena, root, path, then.size, &now, NULL) && now.text.len == then.size &&
                now.stamp.inode == then.inode && now.stamp.modified == then.modified &&
                str_starts(now.text, known.text) &&
                (!then.hash || then.hash == (now.stamp.hash ? now.stamp.hash : str_hash(now.text)));
    *text = now.text;
    return same || file_fail_changed(path, error);
}

bool file_fail_changed(Str path, Error *error) {
    return error_set(error, ERROR_TRY_AGAIN, "%.*s changed while adrfix was running; run it again",
                     FMT(path));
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

bool file_examine(Str path, FileInfo *info, Error *error) {
    struct stat found;
    *info = (FileInfo){FILE_ABSENT};
    if (lstat(C_PATH(path), &found) != 0)
        return errno == ENOENT || errno == ENAMETOOLONG || error_from_errno(error, "read", path);
    *info = describe(&found);
    return true;
}

FileInfo file_info(Str path) {
    FileInfo info;
    file_examine(path, &info, NULL);
    return info;
}

FileInfo file_target_info(Str path) {
    struct stat found;
    return stat(C_PATH(path), &found) == 0 ? describe(&found) : (FileInfo){FILE_ABSENT};
}

bool file_is_own(Str path) {
    struct stat found;
    return lstat(C_PATH(path), &found) == 0 && S_ISREG(found.st_mode) && found.st_uid == geteuid();
}

bool file_exists(Str path) {
    return file_info(path).kind != FILE_ABSENT;
}

bool file_is_folder(Str path) {
    return file_target_info(path).kind == FILE_FOLDER;
}

bool file_is_regular(Str path) {
    return file_target_info(path).kind == FILE_REGULAR;
}

bool file_real_path(Arena *arena, Str path, Str *real, Error *error) {
    char *resolved = realpath(C_PATH(path), NULL);
    if (!resolved)
        return error_from_errno(error, "find", path);
    *real = str_copy(arena, str_of(resolved));
    free(resolved);
    return true;
}
