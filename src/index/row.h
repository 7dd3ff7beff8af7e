/* Writes an index's entries as its others are written. */
#ifndef ADRFIX_INDEX_ROW_H
#define ADRFIX_INDEX_ROW_H

#include "index/index.h"

typedef struct {
    Str text;
    const char *doubt;    /* why it may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be written */
} Draft;

/* The entry for `record`, without a list's marker or a table's padding. It has no doubt only if its
 * stencils also give the entries around `near`, each from its own record. */
Draft index_draft_row(const Index *index, Listing near, const Record *record);

/* In insertion.c: the entries for all missing records, or `only` that one. Those at one offset are
 * in the order in which they must stand. */
void index_insert(const Index *index, const Record *only, IndexChangeList *changes);

/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(const Index *index, const Record *record, Str model);
/* The emoji that most entries with the status of `record` have in that column; else unset. The
 * entry of `except` does not count. */
Str index_status_mark(const Index *index, const IndexBlock *block, size_t column,
                      const Record *record, const Record *except);
/* Of one cell; a list has one column. */
Stencil index_cut_cell(const Index *index, const IndexEntry *entry, size_t column);

#endif
