/* Running git in a folder, whatever the caller's signals and a hook's variables are. It never
 * fetches or prompts. */
#ifndef ADRFIX_GIT_GIT_H
#define ADRFIX_GIT_GIT_H

#include "base/error.h"
#include "base/map.h"

typedef struct {
    Arena *arena;
    Str folder; /* absolute */
} Git;

#define GIT_SUBMODULE_MODE "160000"
#define GIT_USUAL_BRANCHES "main master trunk"
#define GIT_ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The nearest folder, at or above git's, that holds a `.git`; empty if none does. */
Str git_top(Git git);
/* If git refuses, the error is `problem` and git's own words. */
bool git_run(Git git, const char *const *arguments, const char *problem, Str *output, Error *error);
/* The same for arguments that hold GIT_FIND_RENAMES. That compares old texts, which a partial clone
 * lacks; there, only the files that moved unchanged count as renamed. */
#define GIT_FIND_RENAMES "--find-renames"
bool git_run_finding_renames(Git git, const char *const *arguments, const char *problem,
                             Str *output, Error *error);
/* The file that changes with whatever is staged or checked out, absolute; empty without git. */
Str git_index_file(Git git);
/* The one line that git prints; empty if it refuses or cannot run. */
Str git_ask(Git git, const char *const *arguments);

/* What it prints, cut at the separator; empty likewise. */
StrList git_list(Git git, const char *const *arguments, char separator);

typedef struct {
    Str status; /* `M`, `D`, `R100` */
    Str path;
    Str old_path; /* of a rename or a copy */
    Str old_object;
    Str object;
    bool is_submodule;
} GitEntry;

/* Takes one off the output of `--raw -z`. */
GitEntry git_take_entry(Str *listing);

#define GIT_LISTING "-z", "--raw", "--no-abbrev", "--relative", "--no-color", "--no-ext-diff"
#define GIT_LOG "log", "--format=%H", "--no-show-signature", "--no-follow", GIT_LISTING
/* Skips to the next entry in the output of either, if it has one; `commit` becomes the entry's. */
bool git_next_entry(Str *listing, Str *commit);

/* changes.c: the base branch, and what has changed since HEAD parted from it. */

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

/* history.c: what other commits hold, and which commit brought a file.
 * Paths are from git's folder. Where git gives no answer, each of these gives an empty one. */

/* The files of `commit` in `folder` and below it. */
StrList git_files_at(Git git, Str commit, Str folder);
/* The files there that any branch, local or fetched, has added and HEAD has not. */
StrList git_added_on_branches(Git git, Str folder);
/* The files that `tips` have gained since HEAD parted from them, sorted. */
StrList git_gained_since(Git git, StrList tips);
/* For each file that the branch at `tip` has ever had in `folder`, a uint64_t. It is lower for
 * those that came to the branch earlier, by a commit or a merge. */
Map git_arrivals(Git git, Str tip, Str folder);
/* The paths in `folder` that some commit of HEAD has deleted or renamed. */
StrList git_removed_from(Git git, Str folder);
/* The new paths of the files whose renames are staged. */
StrList git_staged_renames(Git git);

/* The texts that the file has had, under any name, the latest first. */
StrList git_versions(Git git, Str path);
/* What a forge's URL may call the default branch. */
StrList git_default_branches(Git git);
/* The files in `folder` that git ignores. */
StrList git_ignored_in(Git git, Str folder);

/* "PATH<NUL>NUMBER<NUL>TEXT" for each line in git's index that matches. False if some file is not
 * at hand. */
bool git_grep_index(Git git, Str pattern, Str *lines);

#endif
