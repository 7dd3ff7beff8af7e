/* Running git in a folder, whatever the caller's signals and a hook's variables are. */
#ifndef ADRFIX_WORKSPACE_GIT_PROCESS_H
#define ADRFIX_WORKSPACE_GIT_PROCESS_H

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
/* The one line that git prints; empty if it refuses or cannot run. */
Str git_ask(Git git, const char *const *arguments);

#endif
