/* Pipe tables, and keeping their columns lined up through any change to their rows. */
#ifndef ADRFIX_MARKDOWN_TABLE_H
#define ADRFIX_MARKDOWN_TABLE_H

#include "base/splice.h"
#include "markdown/markdown.h"

/* The line after the table whose header row is `header`; `header` itself if none starts there.
 * The delimiter is the line after the header, and the rows follow it. */
size_t table_end(const Markdown *markdown, size_t header);
/* A row's cells, trimmed, as slices of the text. */
StrList table_cells(Arena *arena, const Markdown *markdown, size_t row);
/* `|---|:-:|` */
bool table_is_delimiter(Str line);

/* Adds padding to `splices`, which change `text`; its Markdown starts at `body`. A new or changed
 * cell is padded to its column, and where all rows line up, a column grows with its widest cell.
 * Returns whether it added any. */
bool tables_keep_aligned(Arena *arena, Str text, size_t body, SpliceList *splices);

#endif
