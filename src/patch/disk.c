#include "patch/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { PRIVATE_MODE = 0600, PLAIN_MODE = 0644, MODE_BITS = 07777 };

static bool write_all(int file, Str content) {
    while (content.len) {
        ssize_t written = write(file, content.data, content.len);
        if (written < 0)
            return false;
        content = str_from(content, (size_t)written);
    }
    return true;
}

/* The owner comes first, because changing it clears the set-ID bits. */
static bool copy_attributes(int file, const struct stat *like) {
    struct stat own;
    if (fstat(file, &own) != 0)
        return false;
    if ((own.st_uid != like->st_uid || own.st_gid != like->st_gid) &&
        fchown(file, like->st_uid, like->st_gid) != 0)
        return false;
    return own.st_mode == like->st_mode || fchmod(file, like->st_mode & MODE_BITS) == 0;
}

bool disk_create(Str path, Str content, const struct stat *like, Error *error) {
    int file =
        open(path.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, like ? PRIVATE_MODE : PLAIN_MODE);
    if (file < 0)
        return error_from_errno(error, "create", path);
    bool ok = write_all(file, content) || error_from_errno(error, "write", path);
    if (ok && like && !copy_attributes(file, like))
        ok = error_from_errno(error, "give the old owner and mode to", path);
    if (close(file) != 0 && ok)
        ok = error_from_errno(error, "write", path);
    if (!ok)
        unlink(path.data);
    return ok;
}

bool disk_back_up(Str path, Str backup, Str content, const struct stat *like, Error *error) {
    return link(path.data, backup.data) == 0 || disk_create(backup, content, like, error);
}

bool disk_rename(Str from, Str to, Error *error) {
    return rename(from.data, to.data) == 0 || error_from_errno(error, "replace", to);
}

bool disk_remove(Str path, Error *error) {
    return unlink(path.data) == 0 || errno == ENOENT || error_from_errno(error, "remove", path);
}

static bool flush_each(StrList paths, int (*flush)(int), Error *error) {
    EACH (const Str, path, paths) {
        int file = open(path->data, O_RDONLY | O_CLOEXEC);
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

bool disk_flush(StrList files, StrList folders, Error *error) {
#ifdef __linux__
    /* Three times as fast for many files, but it also waits for other programs' data. */
    enum { MANY_FILES = 64 };
    if (files.count > MANY_FILES)
        return flush_each(folders, syncfs, error);
#endif
    return flush_each(files, fsync, error) && flush_each(folders, fsync, error);
}
