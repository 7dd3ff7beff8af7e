/* "Did you mean ...?" */
#ifndef ADRFIX_BASE_SPELLING_H
#define ADRFIX_BASE_SPELLING_H

#include "base/str.h"

/* How many letters must be added, dropped, changed or swapped; letter case is free. */
size_t spelling_distance(Str a, Str b);
/* Whether that is at most `slips`; it gives up early. */
bool spelling_is_within(Str a, Str b, size_t slips);
/* The name that `wrong` misspells or is a part of; empty if none is near. */
Str spelling_nearest(Str wrong, StrList names);
/* "did you mean `NAME`?" if one of `names` is near, and all of them where they are few. */
Str spelling_hint(Arena *arena, Str wrong, StrList names);

#endif
