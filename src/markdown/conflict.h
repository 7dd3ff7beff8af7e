/* The markers that git leaves in a file which it could not merge. */
#ifndef ADRFIX_MARKDOWN_CONFLICT_H
#define ADRFIX_MARKDOWN_CONFLICT_H

#include "base/splice.h"
#include "markdown/markdown.h"

typedef enum { SIDE_OURS, SIDE_BASE, SIDE_THEIRS, SIDE_COUNT } Side;

typedef struct {
    size_t count;
    Span marker;                    /* the first line of the first */
    bool has_base;                  /* each shows it, as git's diff3 style does */
    SpliceList leaving[SIDE_COUNT]; /* for each side, the deletions that leave only that */
} Conflicts;

/* `body` is NULL unless the text is Markdown, whose code may show markers as an example. */
Conflicts conflicts_in(Arena *arena, Str text, const Markdown *body);

/* SIDE_COUNT if the byte lies outside every conflict, or in a marker. */
Side conflicts_side_at(const Conflicts *conflicts, size_t offset);

/* A text without what a formatter may change: white space, and the length of a table's rules. */
Str without_layout(Arena *arena, Str text);

#endif
