/* A unified diff that `git apply` and `patch -p1` accept. Hunks follow from the splices. */
#ifndef ADRFIX_PATCH_DIFF_H
#define ADRFIX_PATCH_DIFF_H

#include "patch/change.h"

/* Empty if nothing changes. A new or renamed file gets git's header. */
Str diff_render(Arena *arena, const FileChange *change);
/* Modifications come first, as they must wherever diffs are joined: both programs take the lines
 * after a header with no hunks for a part of it. */
Str diff_render_all(Arena *arena, FileChangeList changes);

#endif
