/* All the files of a project. */
#ifndef ADRFIX_REPO_TREE_H
#define ADRFIX_REPO_TREE_H

#include "base/error.h"

/* The files below `root`, which is absolute, that git does not ignore: paths from the root, sorted
 * by bytes. Submodules and nested repositories are left out. Where git gives no answer, it is all
 * files outside `.git` and the usual folders of other people's code.
 * A symbolic link is listed as a file and never followed. Only an unreadable root is an error. */
bool tree_list(Arena *arena, Str root, StrList *paths, Error *error);

/* What tree_list leaves out though git does not ignore it. */
typedef struct {
    StrList sparse;       /* tracked files outside a sparse checkout */
    StrList unreadable;   /* folders */
    StrList repositories; /* submodules and nested ones */
} TreeGaps;

/* `absent` is what absent_files gives. */
TreeGaps tree_gaps(Arena *arena, Str root, StrList absent);

/* The documents among tree_list's files, more quickly: in no order, and some may be gone or come
 * twice. */
StrList tree_documents(Arena *arena, Str root);

#endif
