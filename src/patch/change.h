/* What is to become of one file. */
#ifndef ADRFIX_PATCH_CHANGE_H
#define ADRFIX_PATCH_CHANGE_H

#include "base/splice.h"

enum { DIFF_CONTEXT_LINES = 3 };

typedef struct {
    Str path;    /* from the root, through no symbolic link */
    Str old;     /* the file, or its start up to DIFF_CONTEXT_LINES past the last splice */
    size_t size; /* of the whole old file */
    uint64_t fingerprint;
    SpliceList splices;
} FileChange;

typedef VEC(FileChange) FileChangeList;

#endif
