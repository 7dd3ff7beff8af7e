/* What an index is made of: entries, each a span of a file that stands for one record, in blocks.
 * entries.c has a reader for each syntax. All else in this folder knows only this model. */
#ifndef ADRFIX_INDEX_ENTRIES_H
#define ADRFIX_INDEX_ENTRIES_H

#include "record/page.h"

/* Its texts are slices of the file. */
typedef struct IndexEntry IndexEntry;
struct IndexEntry {
    const Identity *identity; /* may be NULL if the link is dead */
    const Record *record;     /* set in an Index */
    Span span;                /* whole lines, with what is nested in it, less the last break */
    Str lead;                 /* its indentation and its marker */
    Str text;                 /* the rest of its first line */
    StrList cells;            /* of that; an item is one cell */
    Str link;                 /* to the record, if it has one */
    Str status;               /* as written; empty if it gives none */
    Status stated;            /* what that means */
    uint64_t number;          /* the record's, or that in a dead link's name; else 0 */
    bool has_dead_link;
    bool is_misshapen; /* it has more or fewer cells than the header, so it states nothing */
    VEC(const IndexEntry *) planned; /* see index_block_add */
};

/* A table, or the items under one parent. */
typedef struct {
    VEC(IndexEntry) entries;
    StrList columns;   /* a table's header; a list has none */
    Status heading;    /* if it stands under one such as "Accepted" */
    bool has_captions; /* a row or an item with no number parts its entries into groups */
} IndexBlock;

typedef VEC(const IndexBlock *) IndexBlocks;

struct IndexPage {
    Str text;
    LinkList definitions;
    IndexBlocks blocks; /* those with an entry */
};

const IndexPage *index_page_read(Arena *arena, const Record *page, const Catalog *catalog);
/* The same, read once; NULL unless the file may be an index. */
const IndexPage *index_page(const Record *page, const Catalog *catalog);

/* These two make a copy of a block in which each entry has an identity. One with none is noted as
 * `planned` in the entry before it: its record may be yet to be written. */
IndexBlock *index_block_like(Arena *arena, const IndexBlock *block);
void index_block_add(Arena *arena, IndexBlock *block, const IndexEntry *entry,
                     const Identity *identity);

#endif
