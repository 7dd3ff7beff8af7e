/* What has changed since a merge base, from git. */
#ifndef ADRFIX_GIT_CHANGES_H
#define ADRFIX_GIT_CHANGES_H

#include "base/error.h"

typedef struct {
    size_t number;
    Str text;
} AddedLine;

typedef enum { GIT_MODIFIED, GIT_UNTRACKED, GIT_RENAMED, GIT_DELETED } GitChangeKind;

typedef struct {
    GitChangeKind kind;
    Str path;             /* from the root */
    Str old_path;         /* if renamed */
    bool in_submodule;    /* which is listed too; such a file gets no lines */
    VEC(AddedLine) added; /* only after git_add_lines, and never for an untracked file */
} GitChange;

typedef struct {
    Str base;             /* the REF, as given or as chosen */
    Str commit;           /* the merge base */
    VEC(GitChange) files; /* by path; uncommitted and new files included */
} GitChanges;

/* With an empty `base`, compares with the main branch. */
bool git_changes(Arena *arena, Str root, Str base, GitChanges *changes, Error *error);
bool git_add_lines(Arena *arena, Str root, GitChanges *changes, Error *error);

#endif
