/* What a file needs so that its links, paths and IDs mean the same after files have moved. A
 * renumbering, a new title and a move in the editor are each just a list of moves. */
#ifndef ADRFIX_MENTION_FOLLOW_H
#define ADRFIX_MENTION_FOLLOW_H

#include "base/splice.h"
#include "mention/mention.h"
#include "tools/target.h"

/* Start with `{names}`. */
typedef struct {
    Names *names;
    bool takes_ids;     /* a new number in a name is the record's new ID */
    Map to;             /* from the path of a file or folder to the Str of its new one */
    Map numbers;        /* by their digits_key, those in the names that move */
    StrList unnumbered; /* the other names, without their extensions */
} Moves;

/* Both paths are from the root, as the folders are called today. */
void moves_add(Moves *moves, Str from, Str to);
/* Where the file or folder is afterwards. */
Str moves_path(const Moves *moves, Arena *arena, Str path);

/* A mention that may have to follow, and is left as it is. */
typedef struct {
    Span span;
    Str path; /* the new one of what it may mean */
    const char *reason;
} Leftover;

typedef struct {
    SpliceList splices;
    VEC(Leftover) leftovers;
} Following;

/* A quick look, which errs towards yes. */
bool moves_may_touch(const Moves *moves, Arena *scratch, Str path, Str text);
/* All is in the file's arena. `obstacle` says why the file is not to be edited, and then all is
 * left over; or is NULL. */
Following moves_follow(const Moves *moves, TextFile *file, const char *obstacle);

/* relink.c: where a dead link was meant to lead. */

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
 * path, name or number in its text follows. */
SpliceList relink_mend(Arena *arena, Str text, const Link *link, LinkTarget target, Relink relink);

#endif
