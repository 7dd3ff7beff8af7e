/* Patterns for paths. */
#ifndef ADRFIX_OS_GLOB_H
#define ADRFIX_OS_GLOB_H

#include "base/str.h"

/* As git matches: `*` stays within one part of the path, and `**` stands for any folders. */
bool glob_matches(Str pattern, Str path);
/* Adds each pattern that `a.{c,h}` stands for. False for a range, or for too many. */
bool glob_expand_braces(Arena *arena, Str glob, StrList *found);

#endif
