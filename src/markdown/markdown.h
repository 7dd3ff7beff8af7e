/* A Markdown text as lines, each known for the block that it belongs to, with its code spans and
 * comments. Tables and links are read from this model (table.h, link.h). All offsets count from
 * the start of the file. */
#ifndef ADRFIX_MARKDOWN_MARKDOWN_H
#define ADRFIX_MARKDOWN_MARKDOWN_H

#include "base/str.h"

typedef enum {
    LINE_MARKUP, /* no text of its own: a fence, a heading's underline, a lone `>` */
    LINE_RULE,
    LINE_TEXT,
    LINE_HEADING,
    LINE_CODE,
    LINE_HTML, /* or a comment of any kind */
} LineKind;

typedef struct {
    Span span; /* without the line break */
    LineKind kind;
    uint8_t level; /* of a heading */
    uint8_t depth; /* how many list items it is in */
    bool opens_block : 1;
    bool opens_item : 1;
    bool quoted : 1;
    bool aside : 1; /* in an admonition, such as `:::note` or `> [!NOTE]` */
} Line;

/* `<!-- -->`, or MDX's or Liquid's. One that is never closed runs to the end. */
typedef struct {
    Span span;
    Span inside;
    bool is_foreign; /* md4c does not take all of it for a comment */
} Comment;

typedef struct {
    Str text;
    SLICE(Line) lines; /* blank lines are left out */
    VEC(Span) inline_code;
    VEC(Comment) comments;
} Markdown;

/* Reads `span` of `text`, which begins and ends with whole lines. */
Markdown markdown_read(Arena *arena, Str text, Span span);

static inline const Line *markdown_line(const Markdown *markdown, size_t line) {
    return &markdown->lines.items[line];
}
static inline Str markdown_source(const Markdown *markdown, size_t line) {
    return str_span(markdown->text, markdown->lines.items[line].span);
}
/* The first line that ends after `offset`, else the number of lines. */
size_t markdown_line_at(const Markdown *markdown, size_t offset);
/* The bytes of the lines [first, end), with the last one's break. */
Span markdown_span(const Markdown *markdown, size_t first, size_t end);
/* Running text, outside any quotation or admonition. False past the last line. */
bool markdown_is_text(const Markdown *markdown, size_t line);
/* Whether `line` follows the one before it with no blank line between. */
bool markdown_is_adjacent(const Markdown *markdown, size_t line);
/* The line without its indentation, and its quotation, bullet or heading marks. */
Str markdown_content(const Markdown *markdown, size_t line);

typedef VEC(Span) SpanList;

/* For SORT, by their starts. */
int spans_compare(const void *a, const void *b);
/* Whether one of some sorted items, each of which begins with a Span, holds the offset. */
bool spans_hold(const void *items, size_t count, size_t size, size_t offset);
bool markdown_in_code(const Markdown *markdown, size_t offset);
bool markdown_in_comment(const Markdown *markdown, size_t offset);

/* The first line of a heading outside any list, quotation or admonition. */
bool markdown_is_heading(const Markdown *markdown, size_t line);
/* A heading with `===` or `---` below it. */
bool markdown_is_underlined(const Markdown *markdown, size_t line);
/* The first heading at or after `from`, else the number of lines. */
size_t markdown_next_heading(const Markdown *markdown, size_t from);
/* The line that ends the section under `heading`, subsections included. */
size_t markdown_section_end(const Markdown *markdown, size_t heading);
/* A heading's words, without emphasis, numbering, a final colon or a comment. */
Str markdown_heading_name(const Markdown *markdown, size_t line);

/* Whether a site puts other files' text into it, which may hold headings and link definitions. */
bool markdown_includes_files(const Markdown *markdown);

/* `---`, `***` or `___`, whatever stands around it. */
bool markdown_looks_like_rule(Str line);

#endif
