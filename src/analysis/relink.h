#ifndef ADRFIX_ANALYSIS_RELINK_H
#define ADRFIX_ANALYSIS_RELINK_H

/* Where a dead link was meant to lead. */
#include "analysis/snapshot.h"
#include "base/splice.h"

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
} Relink;

/* Start with `{snapshot, arena}`. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    Map by_name;
} Relinker;

/* `file_part` is the dead link's, as written in `holder`. */
Relink relink_find(Relinker *relinker, const Record *holder, Str file_part);
/* The way there from `holder`, written as `file_part` was. */
Str relink_write(Arena *arena, const Record *holder, Str file_part, Str path);
/* Points the link there, as splices into its source. The fragment stays. */
SpliceList relink_mend(Arena *arena, const Record *holder, const Link *link, Str file_part,
                       Relink relink);

#endif
