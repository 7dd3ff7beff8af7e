#include "os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#if defined(__linux__)
#include <sys/syscall.h>
#endif

#include "os/posix/attributes.h"
#include "os/posix/c_path.h"

/* The umask, or the folder's default ACL, narrows these. */
enum { PRIVATE_MODE = 0600, FILE_MODE = 0666, FOLDER_MODE = 0777 };

static bool write_all(int file, Str content) {
    while (content.len) {
        ssize_t written = write(file, str_chars(content), content.len);
        if (written < 0)
            return false;
        content = str_from(content, (size_t)written);
    }
    return true;
}

static bool create(Str path, Str content, const Str *model, Error *error) {
    int file = open(C_PATH(path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    model ? PRIVATE_MODE : FILE_MODE);
    if (file < 0)
        return error_from_errno(error, "create", path);
    bool ok = (write_all(file, content) || error_from_errno(error, "write", path)) &&
              (!model || attributes_copy(*model, file, error));
    if (close(file) != 0 && ok)
        ok = error_from_errno(error, "write", path);
    if (!ok)
        unlink(C_PATH(path));
    return ok;
}

bool disk_create(Str path, Str content, Error *error) {
    return create(path, content, NULL, error);
}

bool disk_create_like(Str path, Str content, Str model, Error *error) {
    return create(path, content, &model, error);
}

bool disk_back_up(Str path, Str backup, Str content, Error *error) {
    return link(C_PATH(path), C_PATH(backup)) == 0 || create(backup, content, &path, error);
}

bool disk_rename(Str from, Str to, Error *error) {
    return rename(C_PATH(from), C_PATH(to)) == 0 || error_from_errno(error, "replace", to);
}

static int rename_if_free(const char *from, const char *to) {
#if defined(__APPLE__)
    return renamex_np(from, to, RENAME_EXCL);
#elif defined(__GLIBC__)
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
#else /* musl has no function for it */
    enum { NO_REPLACE = 1 };
    return (int)syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, NO_REPLACE);
#endif
}

/* Neither way works everywhere: NFS lacks the first, and FAT the second. */
bool disk_rename_to_free_name(Str from, Str to, Error *error) {
    if (rename_if_free(C_PATH(from), C_PATH(to)) == 0)
        return true;
    if (errno != EINVAL && errno != ENOSYS && errno != ENOTSUP)
        return error_from_errno(error, "create", to);
    return (link(C_PATH(from), C_PATH(to)) == 0 || error_from_errno(error, "create", to)) &&
           disk_remove(from, error);
}

static bool was_absent(void) {
    return errno == ENOENT || errno == ENAMETOOLONG;
}

bool disk_remove(Str path, Error *error) {
    return unlink(C_PATH(path)) == 0 || was_absent() || error_from_errno(error, "remove", path);
}

bool disk_create_folder(Str path, Error *error) {
    return mkdir(C_PATH(path), FOLDER_MODE) == 0 || error_from_errno(error, "create", path);
}

bool disk_remove_empty_folder(Str path, Error *error) {
    static const int STAYS[] = {ENOTEMPTY, EEXIST, ENOTDIR, EACCES, EPERM, EBUSY, EROFS};
    if (rmdir(C_PATH(path)) == 0 || was_absent())
        return true;
    EACH_IN (const int, reason, STAYS)
        if (errno == *reason)
            return true;
    return error_from_errno(error, "remove", path);
}

static bool flush_each(StrList paths, int (*flush)(int), Error *error) {
    EACH (const Str, path, paths) {
        int file = open(C_PATH(*path), O_RDONLY | O_CLOEXEC);
        /* EINVAL: this file system has nothing to flush for a folder. */
        bool ok = (file >= 0 && (flush(file) == 0 || errno == EINVAL)) ||
                  error_from_errno(error, "flush", *path);
        if (file >= 0)
            close(file);
        if (!ok)
            return false;
    }
    return true;
}

/* On macOS, fsync only hands the data to the drive, which may reorder it or lose it. F_FULLFSYNC
 * empties the drive's cache, of the files that were flushed before it too. A network share has no
 * such cache, and answers fsync when its server has the data. */
static int flush_to_the_medium(int file) {
#ifdef __APPLE__
    if (fcntl(file, F_FULLFSYNC) == 0)
        return 0;
    if (errno != ENOTSUP)
        return -1;
#endif
    return fsync(file);
}

bool disk_flush(StrList files, StrList folders, Error *error) {
#ifdef __linux__
    /* Three times as fast for many files, but it also waits for other programs' data. */
    enum { MANY_FILES = 64 };
    if (files.count > MANY_FILES)
        return flush_each(folders, syncfs, error);
#endif
    return flush_each(files, fsync, error) && flush_each(folders, flush_to_the_medium, error);
}

/* The folder itself is locked, so that not even a kill leaves a lock file behind. */
bool disk_lock(Str root, FolderLock *lock, Error *error) {
    int folder = open(C_PATH(root), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    lock->descriptor = folder;
    if (folder < 0)
        return error_from_errno(error, "open", root);
    if (flock(folder, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        disk_fail_locked(root, error);
    else
        error_from_errno(error, "lock", root);
    close(folder);
    return false;
}

void disk_unlock(FolderLock lock) {
    close(lock.descriptor);
}

bool disk_may_write(Str path) {
    return access(C_PATH(path), W_OK) == 0;
}
