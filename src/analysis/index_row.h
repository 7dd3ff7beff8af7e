/* Writes an index's entries as its others are written. */
#ifndef ADRFIX_ANALYSIS_INDEX_ROW_H
#define ADRFIX_ANALYSIS_INDEX_ROW_H

#include "analysis/index.h"
#include "base/splice.h"

typedef struct {
    Str text;
    const char *doubt; /* why it may need a person's hand; NULL if it does not */
} Draft;

/* The line for `record`, without a list's marker, shaped like the entries around `near`. */
Draft index_draft_row(Relinker *relinker, const Index *index, const IndexBlock *block, size_t near,
                      const Record *record);
/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(Relinker *relinker, const Index *index, const Record *record, Str model);

typedef struct {
    Splice splice;
    const char *doubt;
    const char *obstacle; /* why it must not be made */
} Restated;

/* Gives an entry, which has a status, that of its record. A table's columns stay aligned. */
Restated index_restate(Relinker *relinker, const Index *index, const IndexBlock *block,
                       const IndexEntry *entry);
/* The same for a list's entry that tells its status by an emoji. The splice is empty if it has
 * none. */
Restated index_restate_mark(Relinker *relinker, const Index *index, const IndexBlock *block,
                            const IndexEntry *entry);

#endif
