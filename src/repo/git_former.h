/* What a file was before git saw it move to another folder: staged, or in the latest commits. */
#ifndef ADRFIX_REPO_GIT_FORMER_H
#define ADRFIX_REPO_GIT_FORMER_H

#include "repo/workspace.h"

typedef struct {
    Str path; /* from the root; empty if the file has not moved */
    Str text;
} FormerFile;

/* Asks git about all of `paths` at once, less those that it was asked about before. */
void git_former_find(Workspace *workspace, StrList paths);
/* Of a path that was among those. */
const FormerFile *git_former(const Workspace *workspace, Str path);

#endif
