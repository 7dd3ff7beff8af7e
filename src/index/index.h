/* An index is a view of the records: which of a page's blocks are one, and what it needs to be in
 * step with them. This header is for its users; parts.h has what the folder's files share. */
#ifndef ADRFIX_INDEX_INDEX_H
#define ADRFIX_INDEX_INDEX_H

#include "base/splice.h"
#include "index/entries.h"
#include "mention/reword.h"

typedef enum {
    INDEX_MISSING_ENTRY,
    INDEX_DOUBLED_ENTRY,
    INDEX_OTHER_STATUS,
    INDEX_OTHER_MARK,
    INDEX_OTHER_HEADING, /* the entry stands under that of another status */
    INDEX_OTHER_TITLE,
    INDEX_OTHER_LINK,
    INDEX_MISSHAPEN_ROW,
    INDEX_CONFLICT, /* it has no record, and hides the page's other changes */
} IndexChangeKind;

typedef struct {
    IndexChangeKind kind;
    const Record *record;
    Span span;            /* of what is at fault, or of the entry beside which one is missing */
    Status listed;        /* the status that the index gives */
    Str text;             /* what it should have there */
    SpliceList splices;   /* in no order */
    const char *doubt;    /* why the edit may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be made */
    bool may_not_belong;  /* the new entry, there or in this index at all */
    RecordList others;    /* further missing records, where one change adds them all */
} IndexChange;

typedef VEC(IndexChange) IndexChangeList;

/* Whether the record has moved on from `listed`: proposed, accepted, retired. */
bool index_is_behind(Status listed, const Record *record);

/* Its entries, unless it can be no index. It may be asked on any thread, ahead of the check. */
const IndexPage *index_candidate(const Record *page, const Catalog *catalog);

/* What `stale-index` reports, and the commands make. With `changed`, only for that record, which a
 * command has just written and so is right whatever the index says; it gets an entry if
 * `created` is a real day. With NULL, for all records. */
IndexChangeList index_changes(Relinker *relinker, const Record *page, const Record *changed,
                              Date created);

/* Where an index repeats a record's status word for word. */
typedef struct {
    const Record *page;
    Str status; /* a slice of its text */
} StatusQuote;

typedef VEC(StatusQuote) StatusQuoteList;

/* A list for each record, by its FileId. */
const StatusQuoteList *index_status_quotes(Arena *arena, const Snapshot *snapshot);

/* The rest is in follow.c, for the commands that rename records. Each takes any file. */

/* What takes git's conflict markers out of a list of the records, or why that cannot be done. It is
 * zeroed if the file has no such list, or no markers. `near` is one of the records that move.
 * `numbers` has each record's new one, by its place in the catalog. */
IndexChange index_settle(const Snapshot *snapshot, const TextFile *file, const Identity *near,
                         const uint64_t *numbers);

/* The cells of the record's entries that are meant for its title; an item of a list is one cell. */
SpanList index_title_cells(const Snapshot *snapshot, const TextFile *file, const Record *record);
/* rewording_follow finds the old title. After it, this gives the new one to the record's entries
 * in an index that were out of date, and have other words in its place. */
void index_retitle(const Snapshot *snapshot, const TextFile *file, const Rewording *rewording,
                   Following *following);

/* Settles in `following` the numbers that only an entry's title ties to a record. Returns its
 * splices, with the renumbered entries moved to their places. */
SpliceList index_renumber(const Snapshot *snapshot, const TextFile *file, const Identity *near,
                          const uint64_t *numbers, Following *following);

#endif
