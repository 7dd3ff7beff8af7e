/* Which commit wrote a line. */
#ifndef ADRFIX_GIT_BLAME_H
#define ADRFIX_GIT_BLAME_H

#include "git/git.h"

/* Start with `{git}`, and keep it for all files. */
typedef struct {
    Git git;
    size_t asked;
    StrList ends;     /* the commits at which a shallow clone is cut off */
    Map last_changes; /* by path */
} Blamer;

/* For each line of the file in the work tree, which holds `text`, the commit that wrote it. It is
 * empty for a line that is not committed, or that may be older than a shallow clone's history. */
StrList git_blame(Blamer *blamer, Arena *arena, Str path, Str text);

#endif
