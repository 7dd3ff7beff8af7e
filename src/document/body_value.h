/* Reads the value of one body field: its items, its comments and whatever else its lines hold. */
#ifndef ADRFIX_DOCUMENT_BODY_VALUE_H
#define ADRFIX_DOCUMENT_BODY_VALUE_H

#include "document/document.h"
#include "document/outline.h"

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Outline *outline;
    Field field;
    Layout layout;
    StrList comments;
} FieldDraft;

FieldDraft draft_start(Arena *arena, Arena *scratch, const Outline *outline, FieldForm form,
                       size_t line, Str label);
/* Adds `value`, a slice of one line, as an item. */
void draft_add_value(FieldDraft *draft, Str value);
/* Adds `value`, the end of `line`, with the lines that wrap it. Returns the line after them. */
size_t draft_add_wrapped(FieldDraft *draft, Str value, size_t line);
/* Adds each paragraph line and bullet of the lines [from, to) as an item. Returns the line
 * after the last item, which wrapping may have taken past `to`. */
size_t draft_add_lines(FieldDraft *draft, size_t from, size_t to);
/* The field covers the lines before `end`. */
Field draft_finish(FieldDraft *draft, size_t end);

#endif
