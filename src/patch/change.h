/* What is to become of one file. */
#ifndef ADRFIX_PATCH_CHANGE_H
#define ADRFIX_PATCH_CHANGE_H

#include "base/file.h"
#include "base/splice.h"

enum { DIFF_CONTEXT_LINES = 3 };

typedef struct {
    Str path;        /* from the root, through no symbolic link */
    FileContent old; /* the text may stop DIFF_CONTEXT_LINES past the last splice */
    SpliceList splices;
} FileChange;

typedef VEC(FileChange) FileChangeList;

#endif
