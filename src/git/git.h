/* Running git in a folder, whatever the caller's signals and a hook's variables are. It never
 * fetches or prompts. */
#ifndef ADRFIX_GIT_GIT_H
#define ADRFIX_GIT_GIT_H

#include "base/error.h"

typedef struct {
    Arena *arena;
    Str folder; /* absolute */
} Git;

#define GIT_SUBMODULE_MODE "160000"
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
    bool is_submodule;
} GitEntry;

/* Takes one off the output of `--raw -z`. */
GitEntry git_take_entry(Str *listing);

#endif
