/* The commit that the work tree is compared with. */
#ifndef ADRFIX_WORKSPACE_GIT_BASE_H
#define ADRFIX_WORKSPACE_GIT_BASE_H

#include "workspace/git_process.h"

/* The merge base of HEAD and `*base`. An empty `*base` becomes the main branch. */
bool git_merge_base(Git git, Str *base, Str *commit, Error *error);

#endif
