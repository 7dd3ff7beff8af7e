#ifndef ADRFIX_MENTION_RELINK_H
#define ADRFIX_MENTION_RELINK_H

/* Where a dead link was meant to lead. */
#include "mention/mention.h"
#include "tools/target.h"

typedef enum {
    FIT_NONE,
    FIT_SEVERAL,
    FIT_LIKELY, /* only its number, a name that others have too, or similar content */
    FIT_SURE,
} Fit;

typedef struct {
    Fit fit;
    Str path;               /* from the root */
    const Identity *record; /* if that is one */
    LinkBase base;          /* what the link counts from */
} Relink;

/* Start with `{snapshot, arena}`. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    Map by_name;
} Relinker;

Relink relink_find(Relinker *relinker, const Record *holder, LinkTarget dead);

/* Points the link there, as splices into `text`, which holds it. The fragment stays, and an old
 * path, name or number in its text follows. This is in follow.c. */
SpliceList relink_mend(Arena *arena, Str text, const Link *link, LinkTarget target, Relink relink);

#endif
