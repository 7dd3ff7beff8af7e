/* A status as a picture: `![Accepted](https://img.shields.io/badge/adr-accepted-green)`. */
#ifndef ADRFIX_STATUS_BADGE_H
#define ADRFIX_STATUS_BADGE_H

#include "base/str.h"

typedef struct {
    Str source;
    Str text;       /* the alternative text */
    Str message;    /* what its address asks shields.io to draw; may be empty */
    bool says_more; /* it is a link, or needs a link definition */
} Badge;

/* Reads the badge that `text` starts with. */
bool badge_read(Str text, Badge *badge);

#endif
