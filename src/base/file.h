/* Reading the file system. Paths end in a NUL. */
#ifndef ADRFIX_BASE_FILE_H
#define ADRFIX_BASE_FILE_H

#include "base/str.h"

/* Reads a regular file, at most `limit` + 1 bytes of it, so that the caller can tell one that is
 * too long. `folder` is a descriptor, or AT_FDCWD. False, with errno, on failure. */
bool file_read(Arena *arena, int folder, Str path, size_t limit, Str *content);
/* A broken symbolic link exists too. */
bool file_exists(Str path);
bool file_is_folder(Str path);
/* The absolute path with no symbolic links. False, with errno, on failure. */
bool file_real_path(Arena *arena, Str path, Str *real);

#endif
