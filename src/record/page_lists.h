/* What is kept with a page that may be an index. */
#ifndef ADRFIX_RECORD_PAGE_LISTS_H
#define ADRFIX_RECORD_PAGE_LISTS_H

#include "record/record.h"

typedef struct IndexPage IndexPage;

/* Room for index/entries.h, which reads a page when it is first asked for. */
typedef struct {
    Arena *arena;
    const IndexPage *page;
} EntryCache;

struct PageLists {
    VEC(Span) misshapen; /* the rows with more or fewer cells than their header, in order */
    EntryCache *entries;
};

const PageLists *page_lists_read(Arena *arena, const Markdown *body);
/* Why the byte at `offset` must not be edited; NULL if it may be. `lists` may be NULL. */
const char *page_lists_obstacle(const PageLists *lists, size_t offset);

#endif
