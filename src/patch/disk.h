/* The writer's file operations. Paths are absolute. */
#ifndef ADRFIX_PATCH_DISK_H
#define ADRFIX_PATCH_DISK_H

#include <sys/stat.h>

#include "base/error.h"

/* Creates a new file. With `like`, it gets that file's mode and owner. */
bool disk_create(Str path, Str content, const struct stat *like, Error *error);
/* A second name for `path`; a copy of `content` where the file system has no hard links. */
bool disk_back_up(Str path, Str backup, Str content, const struct stat *like, Error *error);
bool disk_rename(Str from, Str to, Error *error);
/* A file that is gone already is no error. */
bool disk_remove(Str path, Error *error);
/* Makes `files` and the names in `folders` survive a power cut. */
bool disk_flush(StrList files, StrList folders, Error *error);

#endif
