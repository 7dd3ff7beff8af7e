/* Which of a page's blocks are an index, and which records that lacks. */
#ifndef ADRFIX_INDEX_INDEX_H
#define ADRFIX_INDEX_INDEX_H

#include "index/entries.h"
#include "mention/relink.h"

/* Lists at least half of the records in the folders that it names any of. */
typedef struct {
    const Record *page;
    const IndexPage *read;
    IndexBlocks blocks; /* several if it is grouped */
    IndexBlocks others; /* the page's other blocks for the same folders */
    RecordList missing; /* in order */
    size_t listed;
    /* By status, the entries that rightly state it; of each block the latest first. */
    VEC(const IndexEntry *) examples[STATUS_COUNT];
    bool quotes_statuses; /* most entries have their record's status word for word, */
    bool quotes_remarks;  /* and so do most of those whose record says more than a word */
} Index;

typedef VEC(Index) IndexList;

/* `newcomer`, which may be NULL, does not count against the half. */
IndexList index_find(Relinker *relinker, const Record *page, const Record *newcomer);
/* Whether the entry has its record's status word for word. */
bool index_entry_quotes_status(const IndexEntry *entry);
/* Whether the record has moved on from `listed`: proposed, accepted, retired. */
bool index_is_behind(Status listed, const Record *record);
/* The order in which records are listed: by folder, then by number or name. */
int index_compare(const Record *a, const Record *b);

#endif
