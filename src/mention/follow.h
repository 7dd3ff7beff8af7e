/* What a file needs so that its links, paths and IDs mean the same after files have moved. A
 * renumbering, a new title and a move in the editor are each just a list of moves. */
#ifndef ADRFIX_MENTION_FOLLOW_H
#define ADRFIX_MENTION_FOLLOW_H

#include "mention/relink.h"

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

/* A mention that may have to follow, and is left to a person. */
typedef struct {
    Span span;
    Str path; /* the new one of what it may mean */
    const char *reason;
    bool has_followed; /* it had to, as a link, but may now say something else */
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

#endif
