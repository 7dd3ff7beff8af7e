/* The records that lack the key by which a site puts the others into its menu. */
#ifndef ADRFIX_INDEX_POSITION_H
#define ADRFIX_INDEX_POSITION_H

#include "forms/edit.h"
#include "snapshot/snapshot.h"

typedef struct {
    const Record *record;
    Str key;
    EditList edits; /* none if the others do not show its value */
} Unplaced;

typedef VEC(Unplaced) UnplacedList;

UnplacedList index_find_unplaced(Arena *arena, const Snapshot *snapshot);

#endif
