/* Where the records that an index lacks go. */
#ifndef ADRFIX_INDEX_INSERTION_H
#define ADRFIX_INDEX_INSERTION_H

#include "index/row.h"

typedef struct {
    const Record *record;
    Span neighbour; /* the entry beside which it goes */
    size_t offset;
    Draft draft;         /* with its marker and line break */
    bool may_not_belong; /* there, or in this index at all */
} Insertion;

typedef VEC(Insertion) InsertionList;

/* For every missing record, or `only` that one. Those at one offset are in the order in which they
 * must stand. */
InsertionList index_insertions(Relinker *relinker, const Index *index, const Record *only);

#endif
