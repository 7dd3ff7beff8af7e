/* Which of a page's blocks are an index, which records that lacks, and what it needs to be in step
 * with them. */
#ifndef ADRFIX_INDEX_INDEX_H
#define ADRFIX_INDEX_INDEX_H

#include "index/order.h"
#include "mention/follow.h"
#include "style/stencil.h"

/* Lists at least half of the records in the folders that it names any of. */
typedef struct {
    const Record *page;
    const IndexPage *read;
    TextPlace place;
    IndexBlocks blocks; /* several if it is grouped */
    RecordList missing; /* in order */
    size_t listed;
    bool
        has_rival; /* a block of the same shape for the same folder, as with a table for each tag */
    /* By status, the entries that rightly state it; of each block the latest first. */
    VEC(const IndexEntry *) examples[STATUS_COUNT];
} Index;

typedef VEC(Index) IndexList;

typedef enum {
    INDEX_MISSING_ENTRY,
    INDEX_OTHER_STATUS,
    INDEX_OTHER_HEADING, /* the entry stands under that of another status */
    INDEX_MISSHAPEN_ROW,
} IndexChangeKind;

typedef struct {
    IndexChangeKind kind;
    const Record *record;
    Span span;            /* of what is at fault, or of the entry beside which one is missing */
    Status listed;        /* the status that the index gives */
    Splice splice;        /* its text is empty if there is no edit */
    const char *doubt;    /* why the edit may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be made */
    bool may_not_belong;  /* the new entry, there or in this index at all */
} IndexChange;

typedef VEC(IndexChange) IndexChangeList;

/* `newcomer`, which may be NULL, does not count against the half. */
IndexList index_find(Relinker *relinker, const Record *page, const Record *newcomer);
/* Whether the record has moved on from `listed`: proposed, accepted, retired. */
bool index_is_behind(Status listed, const Record *record);

/* The rest is in changes.c. `stale-index` reports these changes, and the commands make them. */

/* With `changed`, only for that record, which a command has just written and so is right whatever
 * the index says; it gets an entry if it `is_new`. With NULL, for all records, and a status follows
 * only forward. */
IndexChangeList index_changes(Relinker *relinker, const Record *page, const Record *changed,
                              bool is_new);

/* Where an index repeats a record's status word for word. */
typedef struct {
    const Record *page;
    Str status; /* a slice of its text */
} StatusQuote;

typedef VEC(StatusQuote) StatusQuoteList;

/* A list for each record, by its FileId. */
const StatusQuoteList *index_status_quotes(Arena *arena, const Snapshot *snapshot);

#endif
