/* Paths as text, with `/` between the parts. A folder's own relative path is empty, not ".". */
#ifndef ADRFIX_BASE_PATH_H
#define ADRFIX_BASE_PATH_H

#include "base/map.h"

/* These two are the system's, in `os`. A root is `/`, and on Windows `C:/` or `//host/share/` too.
 */
size_t path_root_length(Str path);
/* A path that a user, or another program, has written in the system's own way. */
Str path_from_system(Arena *arena, Str written);

static inline bool path_is_absolute(Str path) {
    return path_root_length(path) > 0;
}
/* Whether it is more than a root, or than the empty path. */
static inline bool path_has_name(Str path) {
    return path.len > path_root_length(path);
}

Str path_name(Str path);
Str path_folder(Str path);
/* `path` as seen from `folder`, with `.` and `..` folded away. An absolute `path` wins. */
Str path_join(Arena *arena, Str folder, Str path);
/* The way from `folder` to `path`. Both are folded, and both absolute or both relative. */
Str path_relative(Arena *arena, Str folder, Str path);
/* Whether `path` is `folder` or lies below it. */
bool path_within(Str path, Str folder);
/* What `folders` has for the innermost of them that is `path` or holds it; NULL if none does. */
void *path_find_around(const Map *folders, Str path);
/* `moves` maps the paths of files and folders to the Str of their new ones. What keeps its folder
 * goes where that goes. */
Str path_moved(Arena *arena, const Map *moves, Str path);
/* "." for the empty path. */
Str path_or_dot(Str path);

/* Percent-encodes all but letters, digits and `/-._~`. */
Str path_encode(Arena *arena, Str path);
Str path_decode(Arena *arena, Str encoded);

#endif
