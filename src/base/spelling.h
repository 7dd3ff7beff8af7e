/* "Did you mean ...?" */
#ifndef ADRFIX_BASE_SPELLING_H
#define ADRFIX_BASE_SPELLING_H

#include "base/str.h"

/* How many letters must be added, dropped, changed or swapped; letter case is free. */
size_t spelling_distance(Str a, Str b);
/* "did you mean `NAME`?" for the nearest of `names`, and all of them where they are few. */
Str spelling_hint(Arena *arena, Str wrong, StrList names);

#endif
