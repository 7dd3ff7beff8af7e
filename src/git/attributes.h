/* One attribute in `.gitattributes` files. They are read here, because git answers only in a
 * repository, and an export or a copy of one has them too. */
#ifndef ADRFIX_GIT_ATTRIBUTES_H
#define ADRFIX_GIT_ATTRIBUTES_H

#include "base/map.h"

typedef struct {
    Arena *arena;
    const char *name; /* NULL for git_ignored_folders */
    Str root;         /* absolute */
    Str top;          /* of the work tree, or else the root; unset until the first question */
    Map rules;        /* from the path of each file that was read */
    StrList macros;   /* those that set the attribute */
} GitAttributes;

GitAttributes git_attributes_make(Arena *arena, const char *name, Str root);
/* `path` is from the root. */
bool git_attributes_mark(GitAttributes *attributes, Str path);

/* Marks the files in the folders that `.gitignore` files name. */
GitAttributes git_ignored_folders(Arena *arena, Str root);

#endif
