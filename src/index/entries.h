/* What an index is made of: entries, each a span of a file that stands for one record, in blocks.
 * entries.c reads them from Markdown, and menu.c from a site's settings. All else in this folder
 * knows only this model. */
#ifndef ADRFIX_INDEX_ENTRIES_H
#define ADRFIX_INDEX_ENTRIES_H

#include "record/page.h"
#include "yaml/yaml.h"

/* Its texts are slices of the file, but for a menu's label that has escapes. */
typedef struct IndexEntry IndexEntry;
struct IndexEntry {
    const Identity *identity; /* may be NULL if the link is dead */
    const Record *record;     /* set in an Index */
    Span span;                /* whole lines, with what is nested in it, less the last break */
    Str lead;                 /* its indentation and its marker */
    Str text;                 /* the rest of its first line */
    StrList cells;            /* of that; an item is one cell, and so is a menu's label */
    Str link;              /* to the record, if it has one; in a menu, the path with any quotes */
    Str target;            /* of that link, as written */
    Str digits;            /* of the ID that it opens with */
    Str status;            /* as written; empty if it gives none */
    Status stated;         /* what that means */
    Str mark;              /* an emoji where a status's would stand */
    uint64_t number;       /* the record's, or that in a dead link's name; else 0 */
    const YamlNode *label; /* only in a menu */
    bool has_dead_link;
    bool has_wrong_link; /* its ID and its words are one record's, and its link is another's */
    bool is_misshapen;   /* by that, or by more or fewer cells than the header; it is not edited */
    bool is_leaving;     /* in an Index, a change takes it away */
    VEC(const IndexEntry *) planned; /* see index_block_add */
};

/* A table, or the items under one parent. */
typedef struct {
    VEC(IndexEntry) entries;
    StrList columns;   /* a table's header; a list has none */
    Str section;       /* the heading that it stands under */
    Status heading;    /* if that is one such as "Accepted" */
    bool has_captions; /* a row or an item with no number parts its entries into groups */
} IndexBlock;

typedef VEC(const IndexBlock *) IndexBlocks;

/* A status's heading with nothing under it, or only a table's header. */
typedef struct {
    size_t offset; /* the end of that; 0 if the status has no such heading */
    StrList columns;
} Vacancy;

/* What a page says that its emoji mean. */
typedef struct {
    Map meanings;            /* to a Status, which is STATUS_OWN for any other word */
    Str marks[STATUS_COUNT]; /* the first of each */
} Legend;

struct IndexPage {
    Str text;
    Str holder; /* the file that its paths count from, as a link's do */
    LinkList definitions;
    IndexBlocks blocks; /* those with an entry */
    Vacancy vacancies[STATUS_COUNT];
    Legend legend;
    bool is_menu;
    StrList left_out; /* a menu's patterns for the pages that it is not meant to have */
};

const IndexPage *index_page_read(Arena *arena, const Record *page, const Catalog *catalog);
/* The same, read once; NULL unless the file may be an index. */
const IndexPage *index_page(const Record *page, const Catalog *catalog);

/* These two make a copy of a block in which each entry has an identity. One with none is noted as
 * `planned` in the entry before it: its record may be yet to be written. */
IndexBlock *index_block_like(Arena *arena, const IndexBlock *block);
void index_block_add(Arena *arena, IndexBlock *block, const IndexEntry *entry,
                     const Identity *identity);

/* Takes the row's status from that cell. */
void index_entry_set_status(IndexEntry *entry, Str cell, const Settings *settings);

/* The status that a heading such as "Accepted decisions" is for; else STATUS_NONE. */
Status index_heading_status(Str name, const Settings *settings);

/* In mark.c. */
Legend legend_read(Arena *arena, const Markdown *body, const Settings *settings);

/* In menu.c. */

const IndexPage *menu_read(Arena *arena, const Record *page, const Catalog *catalog);
/* An entry for the file at `path`, from the root, quoted as `model` is. */
Str menu_write_entry(Arena *arena, const IndexPage *menu, const IndexEntry *model, Str label,
                     Str path);
bool menu_leaves_out(Arena *scratch, const IndexPage *menu, Str path);
/* Replaces `part`, a slice of the entry's label, and quotes that if it must. */
Splice menu_reword(Arena *arena, const IndexEntry *entry, Str part, Str text);

#endif
