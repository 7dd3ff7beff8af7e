/* Marks around a status that are more than decoration: they strike it, tick it, deny it or draw it.
 */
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

/* A status as a picture: `![Accepted](https://img.shields.io/badge/adr-accepted-green)`. */
typedef struct {
    Str source;
    Str text;       /* the alternative text */
    Str message;    /* what its address asks shields.io to draw; may be empty */
    bool says_more; /* it is a link, or needs a link definition */
} Badge;

/* Reads the badge that `text` starts with. */
bool badge_read(Str text, Badge *badge);

#endif
