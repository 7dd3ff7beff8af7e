#ifndef ADRFIX_REPO_ROOTS_H
#define ADRFIX_REPO_ROOTS_H

/* Sorts the PATHs by the root whose settings govern them. */
#include "repo/workspace.h"

typedef struct {
    Str directory; /* stands for the current one, and may be empty */
    StrList paths;
    BufferList buffers; /* with paths as the user wrote them */
} Whereabouts;

typedef VEC(Workspace) WorkspaceList;

/* A workspace for each root, in the order of the PATHs; always at least one. */
bool roots_open(Arena *arena, Whereabouts where, WorkspaceList *workspaces, Error *error);

#endif
