/* How a series names its files: which name is off that habit, and what a record would be called by
 * it. Each trait of a name has a poll of its own, so that a name may be off in just one. */
#ifndef ADRFIX_STYLE_NAMING_H
#define ADRFIX_STYLE_NAMING_H

#include "base/poll.h"
#include "style/stencil.h"

typedef enum {
    NAME_LEAD, /* what stands before the number: `ADR-`, or a date */
    NAME_PADDING,
    NAME_GAP,
    NAME_WORDS, /* whether it has any */
    NAME_JOINT,
    NAME_CASE,
    NAME_ENDING,
    NAME_TRAITS
} NameTrait;

typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    RecordList records;      /* of one folder and prefix */
    Share numbered;          /* of those */
    size_t width;            /* that most padded numbers have */
    Poll polls[NAME_TRAITS]; /* each example is a Record */
} Naming;

typedef VEC(Naming *) Namings;

/* One for each series, for naming_slip. */
Namings namings_poll(Arena *arena, const Snapshot *snapshot);
/* That of the series which the file is in, or would join if it had a number; without itself. */
Naming naming_around(Arena *arena, const Snapshot *snapshot, const Identity *file);

/* A clause on how the record's name differs from the habit; else empty. What several names share
 * is a second habit, and no slip. */
Str naming_slip(const Naming *naming, const Record *record);

/* A file's stem, after `models`, which has the latest first. With no model, `0001-slug`, or if it
 * `is_dated`, `20240516-slug`. */
Stencil naming_stencil(Arena *arena, RecordList models, bool is_dated);

/* What is to be new in a name; the rest stays, as far as it is usual. */
typedef struct {
    Str title;       /* may be empty */
    uint64_t number; /* for a record that has none; else 0 */
} NameWish;

/* The name of the record's file, or of its own folder. Empty if nothing is left to name it by. */
Str naming_write(const Naming *naming, const Record *record, NameWish wish);
/* Whether a name can be made from the title: not if it is in another script than the others. */
bool naming_takes(const Naming *naming, Str title);

#endif
