#ifndef ADRFIX_WORKSPACE_GIT_RENAMES_H
#define ADRFIX_WORKSPACE_GIT_RENAMES_H

/* Which Markdown files git has seen renamed: staged, or in the latest commits. */
#include "base/map.h"

typedef struct {
    Map forwards; /* from a path to the Str of its next one, both from the root */
    Map backwards;
} Renames;

/* Empty where git gives no answer. */
Renames git_renames(Arena *arena, Str root);
/* The name that follows `path` in that map; unset if there is none. */
Str renames_next(const Map *map, Str path);

#endif
