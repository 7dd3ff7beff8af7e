/* The base branch, and what has changed since HEAD parted from it. */
#ifndef ADRFIX_GIT_CHANGES_H
#define ADRFIX_GIT_CHANGES_H

#include "git/git.h"

/* The commit that `base` names. For an empty one, those of all copies of the main branch, remote
 * ones first; none where there is no git or no such branch. It needs no history. */
bool git_base_tips(Git git, Str base, StrList *tips, Error *error);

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
