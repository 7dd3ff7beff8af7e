/* Which of a page's blocks are an index, which records that lacks, and what it needs to be in step
 * with them. */
#ifndef ADRFIX_INDEX_INDEX_H
#define ADRFIX_INDEX_INDEX_H

#include "base/splice.h"
#include "index/entries.h"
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

/* Whether the record has moved on from `listed`: proposed, accepted, retired. */
bool index_is_behind(Status listed, const Record *record);

/* What `stale-index` reports, and the commands make. With `changed`, only for that record, which a
 * command has just written and so is right whatever the index says; it gets an entry if it
 * `is_new`. With NULL, for all records, and a status follows only forward. */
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

/* In order.c: where a record's entry belongs, be the entry new or renumbered. */

typedef struct {
    const IndexBlock *block;
    const IndexEntry *entry;
    bool falls; /* the block has the latest first */
} Listing;

typedef VEC(Listing) Listings;

typedef struct {
    Listing beside;
    bool goes_after;
    size_t offset;
    bool is_certain; /* no other position fits */
} Slot;

/* The order in which records are listed: by folder, then by number or name. */
int index_compare(const Identity *a, const Identity *b);
/* The entries of `blocks`, each of which has an identity, in that order. */
Listings order_list(Arena *arena, IndexBlocks blocks);
/* `listings` are in that order, and not empty. */
Slot order_find_slot(Listings listings, const Identity *identity);
/* An entry's text, with what parts it from its neighbour in `text`. */
Splice order_insert(Arena *arena, Str text, Slot slot, Str entry);

/* `splices` change numbers in `page`. `numbers` has each record's new one, by its place in the
 * catalog. The result also moves each such entry to its place, if both places are certain. */
SpliceList index_reorder(Arena *arena, const Record *page, const Catalog *catalog,
                         const uint64_t *numbers, SpliceList splices);

/* In follow.c. Adds what gives the entries of `record` in any file the new `title`, which is plain
 * text. Words that `following` already changes are left to it. Call it for each file that may be
 * edited, after moves_follow and before index_reorder. */
void index_retitle(const Snapshot *snapshot, const TextFile *file, const Record *record, Str title,
                   Following *following);

/* In row.c: writing an entry as the others are written. */

typedef struct {
    Str text;
    const char *doubt;    /* why it may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be written */
} Draft;

/* The entry for `record`, without a list's marker or a table's padding. It has no doubt only if its
 * stencils also give the entries around `near`, each from its own record. */
Draft index_draft_row(const Index *index, Listing near, const Record *record);

/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(const Index *index, const Record *record, Str model);
/* The emoji that most entries with the status of `record` have in that column; else unset. The
 * entry of `except` does not count. */
Str index_status_mark(const Index *index, const IndexBlock *block, size_t column,
                      const Record *record, const Record *except);
/* Of one cell; a list has one column. */
Stencil index_cut_cell(const Index *index, const IndexEntry *entry, size_t column);

/* In insertion.c: the entries for all missing records, or `only` that one. Those at one offset are
 * in the order in which they must stand. */
void index_insert(const Index *index, const Record *only, IndexChangeList *changes);

#endif
