/* Where in an index a record's entry belongs, be the entry new or renumbered. */
#ifndef ADRFIX_INDEX_ORDER_H
#define ADRFIX_INDEX_ORDER_H

#include "base/splice.h"
#include "index/entries.h"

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

#endif
