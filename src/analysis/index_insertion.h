/* Where the records that an index lacks go. */
#ifndef ADRFIX_ANALYSIS_INDEX_INSERTION_H
#define ADRFIX_ANALYSIS_INDEX_INSERTION_H

#include "analysis/index.h"

typedef struct {
    const Record *record;
    Span neighbour; /* the entry beside which it goes */
    size_t offset;
    Str text;            /* with its line break */
    const char *doubt;   /* why it may need a person's hand; NULL if it does not */
    bool may_not_belong; /* there, or in this index at all */
} Insertion;

typedef VEC(Insertion) InsertionList;

/* Those at one offset are in the order in which they must stand. */
InsertionList index_insertions(Relinker *relinker, const Index *index);

#endif
