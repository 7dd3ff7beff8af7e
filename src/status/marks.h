/* Marks around a status that are more than decoration: they strike it, tick it, or deny it. */
#ifndef ADRFIX_STATUS_MARKS_H
#define ADRFIX_STATUS_MARKS_H

#include "base/str.h"

/* Drops the struck-through text that `text` starts with, as in `~~Proposed~~ Accepted`. */
Str without_struck_start(Str text);
/* What follows `[x]`, or is inside `<b>`, `<span>` and the like; else `text`. */
Str without_wrapping(Str text);
bool is_ticked(Str text);
bool is_unticked(Str text);
/* Or another sign for "no". */
bool has_a_cross(Str decoration);
/* An empty box or a question mark. */
bool has_an_open_mark(Str decoration);

#endif
