/* What the files of this folder share. */
#ifndef ADRFIX_INDEX_PARTS_H
#define ADRFIX_INDEX_PARTS_H

#include "base/poll.h"
#include "index/index.h"
#include "markdown/conflict.h"
#include "style/stencil.h"

typedef struct {
    const IndexBlock *block;
    const IndexEntry *entry;
    bool falls; /* the block has the latest first */
} Listing;

typedef VEC(Listing) Listings;

/* In find.c. */

/* How far a page's place and name show that it is meant to have all the records. */
typedef enum {
    STANDING_NONE,  /* only its content does; it may be a guide, or a report of one day */
    STANDING_ABOVE, /* a front page above them */
    STANDING_NEAR,  /* it is beside them, or named after them */
    STANDING_OWN,   /* it is beside them, and named as an index is */
} Standing;

Standing index_standing(const Catalog *catalog, const Identity *page, const Identity *record);
/* A site shows only what its menu has, whatever other indexes there are. */
bool index_is_a_sites_menu(const Record *page);

typedef struct {
    const Record *page;
    const IndexPage *read;
    TextPlace place;
    IndexBlocks blocks; /* several if it is grouped */
    RecordList missing; /* in order */
    size_t listed;      /* how many records, */
    size_t entry_count; /* and in how many entries */
    bool is_far_behind; /* it lists under half */
    bool has_many_gaps; /* before its latest record, so it may be a selection */
    bool is_their_own;  /* a menu, or a page that is beside the records or named after them */
    Date created;       /* of the record that a command adds */
    /* By status, the entries that rightly state it; of each block the latest first. */
    VEC(const IndexEntry *) examples[STATUS_COUNT];
} Index;

typedef VEC(Index) IndexList;

/* All the blocks of a page, be they an index or not, with each entry's record. */
Index index_of_page(Relinker *relinker, const Record *page, const IndexPage *read);
/* Those that are. `newcomer`, which may be NULL, does not count against the half. */
IndexList indexes_among(const Index *all, const Record *newcomer);

/* In index.c. */

#define INDEX_MAY_BE_RIGHT "the index may be the one that is right"

/* Replaces `part`, which is a slice of one of the entry's cells. */
Splice index_reword(const Index *index, const IndexEntry *entry, Str part, Str text);
/* In how many ways the entry is out of step with its record. */
size_t index_count_faults(Listing listing);

/* In title.c. */

/* Where the entries have their records' titles. */
typedef struct {
    const IndexEntry *example; /* NULL unless that is their habit */
    size_t column;
    bool in_link;
} TitlePlace;

TitlePlace index_title_place(const Index *index);
/* What the entry has there, without its number, status or emphasis; a slice of that cell. */
Str index_title_words(const Index *index, const IndexEntry *entry, TitlePlace place);
/* They hold its title, or most of the words of its name. */
bool index_words_fit_record(const IndexEntry *entry, Str words);
/* A title as the example spells its own. */
Str index_title_write(const Index *index, TitlePlace place, OwnParts parts);
void index_compare_titles(const Index *index, IndexChangeList *changes);

/* In mark.c: emoji that stand for statuses. */

/* The one that the page's legend, or most entries in that column, have for the status of `record`;
 * else unset. The entry of `except` does not count. */
Str index_status_mark(const Index *index, const IndexBlock *block, size_t column,
                      const Record *record, const Record *except);
/* For each status, the emoji of the entries whose records have it. */
const Poll *index_poll_marks(const Index *index);
/* False if the entry has none, or the right one as far as can be told. */
bool index_compare_mark(const Index *index, const Poll *polls, Listing listing, bool is_changed,
                        IndexChange *change);

/* In merge.c: one change that settles all of a page's conflicts; zeroed if it has none. Else
 * `sides` gets the page as it is on each. */
IndexChange index_merge(Relinker *relinker, const Record *page, Index sides[SIDE_COUNT]);

/* In order.c: where a record's entry belongs, be the entry new or renumbered. */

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
/* Whether all its entries are leaving. */
bool order_is_emptied(const IndexBlock *block);
/* Takes one out, with what parts it from the one before. */
Splice order_remove(Arena *arena, Str text, const IndexBlock *block, const IndexEntry *entry);

/* `splices` change numbers in the index. `numbers` has each record's new one, by its place in the
 * catalog. The result also moves each such entry to its place, if both places are certain. */
SpliceList order_after_renumbering(const Index *index, const uint64_t *numbers, SpliceList splices);

/* In row.c: writing an entry as the others are written. */

/* How many entries around one show how it should be. */
enum { NEIGHBOURS = 8, ENTRIES_SEARCHED = 512 };

typedef struct {
    Str text;
    const char *doubt;    /* why it may need a person's hand; NULL if it does not */
    const char *obstacle; /* why it must not be written */
    bool has_gap;         /* of a row: a part is left for a person */
} Draft;

/* The entry for `record`, without a list's marker or a table's padding. It has no doubt only if its
 * stencils also give the entries around `near`, each from its own record. */
Draft index_draft_row(const Index *index, Listing near, const Record *record);

/* The record's status, in the index's words. `model` is a status in it, as written. */
Draft index_draft_status(const Index *index, const Record *record, Str model);
/* Of one cell; a list has one column. */
Stencil index_cut_cell(const Index *index, const IndexEntry *entry, size_t column);

/* In insertion.c. */

/* Takes the entries that are `moving` to the headings of their statuses, and adds those of the
 * `missing` records. Those at one offset come in the order in which they must stand. A command has
 * only one step, so there the `changes` so far to an entry become part of its move. */
void index_place(const Index *index, Listings moving, RecordList missing, bool is_command,
                 IndexChangeList *changes);

#endif
