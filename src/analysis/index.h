/* A page's tables and lists of the records. */
#ifndef ADRFIX_ANALYSIS_INDEX_H
#define ADRFIX_ANALYSIS_INDEX_H

#include "analysis/relink.h"

/* A table's row, or a list's item, that stands for one record. */
typedef struct {
    const Record *record;
    size_t line;
    size_t end;    /* the line after it, and after whatever is nested in it */
    Str link;      /* its link to the record, if it has one */
    Str status;    /* as written; empty if it gives none */
    Status stated; /* what that means */
} IndexEntry;

typedef struct {
    VEC(IndexEntry) entries;
    StrList columns;      /* a table's header; a list has none */
    size_t status_column; /* or NOT_FOUND */
    Status heading;       /* if it stands under one such as "Accepted" */
} IndexBlock;

typedef VEC(const IndexBlock *) IndexBlocks;

/* Lists at least half of the records in the folders that it names any of. */
typedef struct {
    const Record *page;
    const Markdown *markdown;
    LinkList definitions;
    IndexBlocks blocks; /* several if it is grouped */
    RecordList missing; /* in order */
    size_t listed;
} Index;

typedef VEC(Index) IndexList;

/* `newcomer`, which may be NULL, does not count against the half. */
IndexList index_find(Relinker *relinker, const Record *page, const Record *newcomer);
/* The order in which records are listed: by folder, then by number or name. */
int index_compare(const Record *a, const Record *b);

#endif
