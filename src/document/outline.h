/* What each line of a Markdown text is, according to md4c. Every workaround for md4c is here. */
#ifndef ADRFIX_DOCUMENT_OUTLINE_H
#define ADRFIX_DOCUMENT_OUTLINE_H

#include "base/str.h"

typedef enum {
    LINE_MARKUP, /* no text of its own: a fence, a rule, a heading's underline */
    LINE_TEXT,
    LINE_HEADING,
    LINE_CODE,
    LINE_HTML,
} LineKind;

typedef struct {
    Span span; /* without the line break */
    LineKind kind;
    uint8_t level; /* of a heading */
    uint8_t depth; /* how many list items it is in */
    bool opens_block : 1;
    bool opens_item : 1;
    bool quoted : 1;
} Line;

typedef struct {
    Str text;
    VEC(Line) lines; /* blank lines are left out */
    VEC(Span) inline_code;
} Outline;

/* Reads `span` of `text`; offsets count from the start of `text`. */
Outline outline_read(Arena *arena, Str text, Span span);

/* A heading outside any list or quotation. */
bool outline_is_heading(const Outline *outline, size_t line);
/* The first such heading at or after `from`, else the number of lines. */
size_t outline_next_heading(const Outline *outline, size_t from);
/* The line that ends the section under `heading`, subsections included. */
size_t outline_section_end(const Outline *outline, size_t heading);
/* The title's line, or NOT_FOUND if the text opens with a section such as "Context". */
size_t outline_title(const Outline *outline);
/* Whether `line` follows the one before it with no blank line between. */
bool outline_is_adjacent(const Outline *outline, size_t line);
/* The line without its indentation, bullet or heading marks. */
Str outline_content(const Outline *outline, size_t line);
/* A heading's words, without emphasis, numbering, a final colon or a comment. */
Str outline_heading_name(const Outline *outline, size_t line);
/* Whether the line that starts at `offset` is `---`, `***` or `___`, after a blank one. */
bool outline_is_rule(Str text, size_t offset);
bool outline_in_code(const Outline *outline, size_t offset);

#endif
