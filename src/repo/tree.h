/* The files of a project, as git lists them or as the disk has them. */
#ifndef ADRFIX_REPO_TREE_H
#define ADRFIX_REPO_TREE_H

#include "base/error.h"

/* Paths are from the root, in no order. A symbolic link is a file, and is never followed. */
typedef struct {
    StrList files;        /* git also lists those that were deleted, and some twice */
    StrList links;        /* those of the files that are symbolic links; only a walk tells */
    StrList sparse;       /* tracked, but outside a sparse checkout */
    StrList repositories; /* submodules and nested ones, whose files are not listed */
    StrList unreadable;   /* folders; only a walk tells */
} FileTree;

typedef enum { WALK_ENTERS, WALK_SKIPS, WALK_NOTES_A_REPOSITORY } WalkStep;
typedef WalkStep (*WalkGuide)(const void *context, Str folder);

/* What the disk has below `folder`, which is from `root`. `guide` is asked about each subfolder. */
FileTree tree_walk(Arena *arena, Str root, Str folder, WalkGuide guide, const void *context);
/* What git does not ignore below `root`, which is absolute. Where git gives no answer, it is all
 * outside `.git` and the usual folders of other people's code. */
FileTree tree_survey(Arena *arena, Str root);
/* Its files that exist, sorted by bytes. */
StrList tree_files(Arena *arena, Str root, const FileTree *tree);
/* Both at once. Only an unreadable root is an error. */
bool tree_list(Arena *arena, Str root, StrList *paths, Error *error);

/* The repositories and the unreadable folders, sorted, of those that git does not ignore. */
FileTree tree_gaps(Arena *arena, Str root);

#endif
