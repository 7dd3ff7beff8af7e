/* Keeps an index in the order of its numbers through a renumbering. */
#ifndef ADRFIX_INDEX_ORDER_H
#define ADRFIX_INDEX_ORDER_H

#include "base/splice.h"
#include "index/entries.h"

/* `splices` change numbers in `page`. `numbers` has each record's new one, by its place in the
 * catalog. The result also moves each such entry to its place, where its block was in order and is
 * nothing but entries. */
SpliceList index_reorder(Arena *arena, const Record *page, const Catalog *catalog,
                         const uint64_t *numbers, SpliceList splices);

#endif
