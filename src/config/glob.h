/* Globs as JavaScript tools write them, for the `exclude` setting. */
#ifndef ADRFIX_CONFIG_GLOB_H
#define ADRFIX_CONFIG_GLOB_H

#include "base/str.h"

/* Adds patterns that cover what `glob` does, at any depth. False, with none added, if it negates,
 * has a group or a range, or has too many alternatives. */
bool glob_translate(Arena *arena, Str glob, StrList *patterns);

#endif
