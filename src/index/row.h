/* Writes an index's entries as its others are written. */
#ifndef ADRFIX_INDEX_ROW_H
#define ADRFIX_INDEX_ROW_H

#include "index/index.h"
#include "style/stencil.h"

typedef struct {
    Str text;
    const char *doubt;    /* why it may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be written */
} Draft;

static inline TextPlace index_place(const Relinker *relinker, const Index *index) {
    return (TextPlace){relinker->snapshot, relinker->arena, index->page->identity->path,
                       index->read->definitions};
}

/* The entry for `record`, without a list's marker or a table's padding. It has no doubt only if its
 * stencils also give the entries around `near`, each from its own record. */
Draft index_draft_row(const TextPlace *place, const Index *index, const IndexBlock *block,
                      size_t near, const Record *record);

/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(const TextPlace *place, const Index *index, const Record *record,
                         Str model);
/* The status that the record has, word for word; empty if it cannot stand in the index so. */
Str index_quote_status(const Index *index, const Record *record);
/* The emoji that most entries with the status of `record` have in that column; else unset. The
 * entry of `except` does not count. */
Str index_status_mark(const TextPlace *place, const IndexBlock *block, size_t column,
                      const Record *record, const Record *except);
/* Of one cell; a list has one column. */
Stencil index_cut_cell(const TextPlace *place, const IndexEntry *entry, size_t column);

#endif
