/* Pipe tables. */
#ifndef ADRFIX_MARKDOWN_TABLE_H
#define ADRFIX_MARKDOWN_TABLE_H

#include "markdown/markdown.h"

/* The line after the table whose header row is `header`; `header` itself if none starts there.
 * The delimiter is the line after the header, and the rows follow it. */
size_t table_end(const Markdown *markdown, size_t header);
/* A row's cells, trimmed, as slices of the text. */
StrList table_cells(Arena *arena, const Markdown *markdown, size_t row);
/* The cells of a trimmed line from bar to bar, with their padding. */
StrList table_split(Arena *arena, Str row);
/* `|---|:-:|` */
bool table_is_delimiter(Str line);

#endif
