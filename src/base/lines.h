/* Finding lines by offset. A line ends at LF; a CR before it belongs to the line break. */
#ifndef ADRFIX_BASE_LINES_H
#define ADRFIX_BASE_LINES_H

#include "base/str.h"

size_t line_start(Str text, size_t offset);
/* Where the line's text ends, before its break. */
size_t line_end(Str text, size_t offset);
/* The start of the following line, or the end of the text. */
size_t line_next(Str text, size_t offset);
/* From `offset` to the end of its line. */
Str line_rest(Str text, size_t offset);
/* Whether only blanks stand before `offset` on its line. */
bool line_begins_at(Str text, size_t offset);
/* Whether only blanks stand from `offset` to the end of its line. */
bool line_ends_at(Str text, size_t offset);
size_t lines_count_breaks(Str text);

/* Counted from 1; columns in characters. A zeroed Position has not been placed yet. */
typedef struct {
    size_t offset;
    size_t line;
    size_t column;
} Position;

/* Counts on from `known` where it can, so that rising offsets cost one pass over the text. */
Position position_at(Str text, size_t offset, Position known);
/* The break that new lines get: the first line's. */
Str lines_break_of(Str text);

#endif
