/* A unified diff that `git apply` and `patch -p1` accept. Hunks follow from the splices. */
#ifndef ADRFIX_PATCH_DIFF_H
#define ADRFIX_PATCH_DIFF_H

#include "patch/change.h"

/* Empty if the splices change nothing. */
Str diff_render(Arena *arena, const FileChange *change);

#endif
