/* The writer's file operations. Paths are absolute. */
#ifndef ADRFIX_OS_DISK_H
#define ADRFIX_OS_DISK_H

#include "base/error.h"

/* Creates a file that does not exist yet, with the usual mode. */
bool disk_create(Str path, Str content, Error *error);
/* The same, with the attributes of the file `model`. */
bool disk_create_like(Str path, Str content, Str model, Error *error);
/* A second name for `path`; a copy of `content` where the file system has no hard links. */
bool disk_back_up(Str path, Str backup, Str content, Error *error);
/* Replaces whatever is at `to`. */
bool disk_rename(Str from, Str to, Error *error);
/* Fails if anything is at `to`. A kill or an error may leave the file with both names. */
bool disk_rename_to_free_name(Str from, Str to, Error *error);
/* A file that is gone already is no error. */
bool disk_remove(Str path, Error *error);
bool disk_create_folder(Str path, Error *error);
/* A folder that is gone, holds anything or may not be removed is no error. */
bool disk_remove_empty_folder(Str path, Error *error);
/* Makes `files` and the names in `folders` survive a power cut. */
bool disk_flush(StrList files, StrList folders, Error *error);

typedef union {
    int descriptor;
    void *handle;
} FolderLock;

/* Keeps other writers out of the folder. */
bool disk_lock(Str root, FolderLock *lock, Error *error);
void disk_unlock(FolderLock lock);

static inline bool disk_fail_locked(Str root, Error *error) {
    return error_set(error, ERROR_TRY_AGAIN,
                     "another adrfix is writing in %.*s; try again when it has finished",
                     FMT(root));
}

/* If not, errno says why. */
bool disk_may_write(Str path);

#endif
