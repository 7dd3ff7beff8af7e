/* Whether a URL is of this repository, by git's remotes. */
#ifndef ADRFIX_REPO_REMOTES_H
#define ADRFIX_REPO_REMOTES_H

#include "base/str.h"

typedef enum { URL_IS_FOREIGN, URL_MAY_BE_OURS, URL_IS_OURS } UrlOwner;

/* `/owner/name/` for each remote that is on a server. */
StrList remotes_read(Arena *arena, Str root);
/* `start` is the URL up to the file's path in the repository, with the `/` before that. */
UrlOwner remotes_judge(StrList remotes, Str start);

#endif
