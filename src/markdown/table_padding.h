/* Keeps the columns of a table lined up through any change to its rows. */
#ifndef ADRFIX_MARKDOWN_TABLE_PADDING_H
#define ADRFIX_MARKDOWN_TABLE_PADDING_H

#include "base/splice.h"

/* Adds padding to `splices`, which change `text`; its Markdown starts at `body`. A new or changed
 * cell is padded to its column, and where all rows line up, a column grows with its widest cell.
 * Returns whether it added any. */
bool tables_keep_aligned(Arena *arena, Str text, size_t body, SpliceList *splices);

#endif
