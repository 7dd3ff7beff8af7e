/* What is to become of one file. */
#ifndef ADRFIX_PATCH_CHANGE_H
#define ADRFIX_PATCH_CHANGE_H

#include "base/splice.h"

typedef struct {
    Str path; /* from the root, through no symbolic link */
    Str old;
    SpliceList splices;
} FileChange;

typedef VEC(FileChange) FileChangeList;

#endif
