/* The commit that the work tree is compared with. */
#ifndef ADRFIX_GIT_BASE_H
#define ADRFIX_GIT_BASE_H

#include "git/git.h"

/* The merge base of HEAD and `*base`. An empty `*base` becomes the main branch. */
bool git_merge_base(Git git, Str *base, Str *commit, Error *error);
/* The commit that `base` names. For an empty one, those of all copies of the main branch, remote
 * ones first; none where there is no git or no such branch. It needs no history. */
bool git_base_tips(Git git, Str base, StrList *tips, Error *error);

#endif
