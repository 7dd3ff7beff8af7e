/* What other commits hold, and which commit brought a file or a line. Paths are from git's folder.
 * Where git gives no answer, each of these gives an empty one. */
#ifndef ADRFIX_GIT_HISTORY_H
#define ADRFIX_GIT_HISTORY_H

#include "git/git.h"

#define GIT_NEVER UINT64_MAX

/* The files of `commit` in `folder` and below it. */
StrList git_files_at(Git git, Str commit, Str folder);
/* The files that `tips` have gained since HEAD parted from them, sorted. */
StrList git_gained_since(Git git, StrList tips);
/* How many commits the branch at `tip` had when the first of `paths` came to it, by a commit or a
 * merge; GIT_NEVER if none did. */
uint64_t git_arrival(Git git, Str tip, StrList paths);

/* For each line of the file in the work tree, the commit that wrote it. It is empty for a line that
 * is not committed, or that may be older than a shallow clone's history. */
StrList git_blame(Git git, Str path);
/* The files in `folder` that git ignores. */
StrList git_ignored_in(Git git, Str folder);

#endif
