/* Links, images and link definitions. This is the one place that knows their syntax. */
#ifndef ADRFIX_MARKDOWN_LINK_H
#define ADRFIX_MARKDOWN_LINK_H

#include "markdown/escape.h"
#include "markdown/markdown.h"

typedef enum {
    LINK_INLINE,     /* [text](target "title") */
    LINK_REFERENCE,  /* [text][label], [label][] or [label], with a definition */
    LINK_BRACKETS,   /* the same without one, which is only text */
    LINK_WIKI,       /* [[target|text]] */
    LINK_DEFINITION, /* [label]: target "title" */
} LinkKind;

/* The parts are slices of the source; a reference link has its definition's target and title. */
typedef struct {
    LinkKind kind;
    bool is_image;
    Str source;
    Str text;
    Str target; /* as written, less any angle brackets */
    Str title;
    bool is_html; /* `href` or `src` */
} Link;

typedef VEC(Link) LinkList;

/* The index of the bracket that closes the one at `open`, or NOT_FOUND. */
size_t bracket_end(Str text, size_t open);

/* Reads the link that `text` starts with. */
bool link_read(Str text, LinkList definitions, Link *link);
/* Sorted by label, as link_read needs them. */
LinkList link_definitions(Arena *arena, const Markdown *markdown);
/* The links and definitions outside code and comments, in order. `href` and `src` in HTML count
 * as inline links with no text. */
LinkList links_in(Arena *arena, const Markdown *markdown);
/* What reads as a link or a definition at the `[` or `=` at `at`, whatever block that is in. For a
 * scan that decides whether to parse: it finds all that links_in does, less reference links. */
bool link_may_be_at(Str text, size_t at, Link *link);

/* Without link targets, emphasis and comments. */
Str markdown_plain_text(Arena *arena, Str source);

#endif
