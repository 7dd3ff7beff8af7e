/* A page's tables and lists of records, of which an index is made. They depend on the catalog
 * alone, so they are read once, with the page. */
#ifndef ADRFIX_RECORD_PAGE_LISTS_H
#define ADRFIX_RECORD_PAGE_LISTS_H

#include "record/record.h"

/* A table's row, or a list's item, that stands for one record. */
typedef struct {
    const Identity *identity; /* may be NULL if the link is dead */
    const Record *record;     /* set in an Index */
    size_t line;
    size_t end;    /* the line after it, and after whatever is nested in it */
    Str link;      /* its link to the record, if it has one */
    Str status;    /* as written; empty if it gives none */
    Status stated; /* what that means */
    bool has_dead_link;
    bool is_misshapen; /* it has more or fewer cells than the header, so it states nothing */
} IndexEntry;

typedef struct {
    VEC(IndexEntry) entries;
    StrList columns;      /* a table's header; a list has none */
    size_t status_column; /* or NOT_FOUND */
    Status heading;       /* if it stands under one such as "Accepted" */
    bool has_captions;    /* a row or an item with no number parts its entries into groups */
} IndexBlock;

typedef VEC(const IndexBlock *) IndexBlocks;

struct PageLists {
    Markdown markdown;
    LinkList definitions;
    IndexBlocks blocks;  /* those with an entry */
    VEC(Span) misshapen; /* the lines of such entries, in order */
};

/* The page has its slips already. `body` is in `arena`. */
const PageLists *page_lists_read(Arena *arena, const Record *page, const Catalog *catalog,
                                 Markdown body);
/* Why the byte at `offset` must not be edited; NULL if it may be. `lists` may be NULL. */
const char *page_lists_obstacle(const PageLists *lists, size_t offset);

#endif
