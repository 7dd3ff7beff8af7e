#ifndef ADRFIX_RECORD_PAGE_H
#define ADRFIX_RECORD_PAGE_H

/* A page is any Markdown file that is no record: a README, an index, a guide. It states nothing,
 * but its links to the records are checked. It has a Record's shape, with no statements. So has a
 * site's menu, which is read only as an index. */
#include "markdown/conflict.h"
#include "record/record.h"

typedef struct IndexPage IndexPage;

/* Room for index/entries.h, which reads a page when it is first asked for. */
typedef struct {
    Arena *arena;
    const IndexPage *page;
} EntryCache;

/* Those with more or fewer cells than their header, in order. */
typedef VEC(Span) MisshapenRows;

/* What is kept with a page that may be an index. Each is read when it is first asked for. */
struct PageLists {
    const MisshapenRows **misshapen;
    EntryCache *entries;
};

MisshapenRows misshapen_rows_in(Arena *arena, const Markdown *body);
/* These two say why the byte at `offset` must not be edited; NULL if it may be. */
const char *misshapen_rows_obstacle(MisshapenRows rows, size_t offset);
const char *page_obstacle(const Record *page, size_t offset);

/* Whether a file with this path can be one. Templates hold made-up links, and changelogs old ones.
 */
bool page_may_be(Str path);
/* These two go by the name. */
bool page_may_be_index(Str path);
bool page_is_menu(Str path);
/* It lies in an archive or a folder of retrospectives, however far above, and the record does not.
 */
bool page_tells_of_the_past(Str path, const Identity *record);
/* A scan, which errs towards yes: whether the text lists records in a way that needs no link to
 * their files. */
bool page_may_list(const Identity *page, Str text, const Catalog *catalog);

Conflicts page_conflicts(Arena *arena, const Record *page);

/* `path` is from the root. */
Identity page_identity(Str path);

/* The text must be whole, and last. */
Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog);
/* A collection's template: a page with statements, whose links and values are made up. */
Record *template_read(Arena *arena, RecordSource source, const Settings *settings,
                      const Catalog *catalog);

#endif
