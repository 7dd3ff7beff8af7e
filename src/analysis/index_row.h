/* Writes an index's entries as its others are written. */
#ifndef ADRFIX_ANALYSIS_INDEX_ROW_H
#define ADRFIX_ANALYSIS_INDEX_ROW_H

#include "analysis/index.h"

typedef struct {
    Str text;
    const char *doubt; /* why it may need a person's hand; NULL if it does not */
} Draft;

/* The line for `record`, without a list's marker, shaped like the entries around `near`. */
Draft index_draft_row(Relinker *relinker, const Index *index, const IndexBlock *block, size_t near,
                      const Record *record);
/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(Relinker *relinker, const Index *index, const Record *record, Str model);
/* How many spaces to add, or if it is negative to take away, so that a table's columns stay aligned
 * where `old`, a whole cell, becomes `text`. */
ptrdiff_t index_repadding(const Index *index, const IndexBlock *block, Str old, Str text);

#endif
