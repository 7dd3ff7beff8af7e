#ifndef ADRFIX_GIT_RENAMES_H
#define ADRFIX_GIT_RENAMES_H

/* Which Markdown files git has seen renamed: staged, or in the latest commits. */
#include "base/map.h"

/* How far a chain of them is followed, which may go in a circle. */
enum { RENAMES_IN_A_ROW = 16 };

typedef struct {
    Map forwards; /* from a path to the Str of its next one, both from the root */
    Map backwards;
    Map folders;     /* forwards, as the files in them show */
    Map edited;      /* the old paths that git paired by similar content, not by the same */
    Map old_objects; /* from a new path to the Str of git's name for the text before */
} Renames;

/* Empty where git gives no answer. With `paths`, it looks only into the commits that touch those
 * files, which is quick. */
Renames git_renames(Arena *arena, Str root, StrList paths);
/* The name that follows `path` in that map; unset if there is none. */
Str renames_next(const Map *map, Str path);
/* The next name of a file or folder, by its own rename or that of a folder above it; or unset. */
Str renames_follow(Arena *arena, const Renames *renames, Str path);

#endif
