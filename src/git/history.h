/* What other commits hold, which commit brought a file or a line, and what was renamed. Paths are
 * from git's folder. Where git gives no answer, each of these gives an empty one. */
#ifndef ADRFIX_GIT_HISTORY_H
#define ADRFIX_GIT_HISTORY_H

#include "base/map.h"
#include "git/git.h"

/* The files of `commit` in `folder` and below it. */
StrList git_files_at(Git git, Str commit, Str folder);
/* The files there that any branch, local or fetched, has added and HEAD has not. */
StrList git_added_on_branches(Git git, Str folder);
/* The files that `tips` have gained since HEAD parted from them, sorted. */
StrList git_gained_since(Git git, StrList tips);
/* How many commits the branch at `tip` had when the file came to it, by a commit or a merge;
 * UINT64_MAX if it never did. */
uint64_t git_arrival(Git git, Str tip, Str path);

/* For each line of the file in the work tree, the commit that wrote it. It is empty for a line that
 * is not committed, or that may be older than a shallow clone's history. */
StrList git_blame(Git git, Str path);
/* The files in `folder` that git ignores. */
StrList git_ignored_in(Git git, Str folder);

/* "PATH<NUL>NUMBER<NUL>TEXT" for each line in git's index that matches. False if some file is not
 * at hand. */
bool git_grep_index(Git git, Str pattern, Str *lines);

/* How far a chain of renames is followed, which may go in a circle. */
enum { RENAMES_IN_A_ROW = 16 };

/* The Markdown files that git has seen renamed: staged, or in the latest commits. */
typedef struct {
    Map forwards; /* from a path to the Str of its next one, both from the root */
    Map backwards;
    Map folders; /* forwards, as the files in them show */
    Map edited;  /* the old paths that git paired by similar content, not by the same */
} Renames;

Renames git_renames(Arena *arena, Str root);
/* The name that follows `path` in that map; unset if there is none. */
Str renames_next(const Map *map, Str path);
/* The next name of a file or folder, by its own rename or that of a folder above it; or unset. */
Str renames_follow(Arena *arena, const Renames *renames, Str path);

#endif
