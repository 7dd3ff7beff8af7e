#ifndef ADRFIX_RECORD_PAGE_H
#define ADRFIX_RECORD_PAGE_H

/* A page is any Markdown file that is no record: a README, an index, a guide. It states nothing,
 * but its links to the records are checked. It has a Record's shape, with no statements. */
#include "record/record.h"

/* Whether a file with this path can be one. Templates hold made-up links, and changelogs old ones.
 */
bool page_may_be(Str path);
/* By its name. */
bool page_may_be_index(Str path);

/* `path` is from the root. */
Identity page_identity(Str path);

/* Whether a rule could have anything to say of this text; it is not parsed for that. */
bool page_matters(const Identity *identity, Str text, const Catalog *catalog);
/* The text must be whole, and last. */
Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog);
/* A collection's template: a page with statements, whose links and values are made up. */
Record *template_read(Arena *arena, RecordSource source, const Settings *settings,
                      const Catalog *catalog);

#endif
