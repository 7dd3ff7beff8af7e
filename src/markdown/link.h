/* Links, images and link definitions. This is the one place that knows their syntax. */
#ifndef ADRFIX_MARKDOWN_LINK_H
#define ADRFIX_MARKDOWN_LINK_H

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
    bool is_html;      /* `href` or `src` */
    bool is_contested; /* its label is defined twice, with different targets, as after a merge */
} Link;

typedef VEC(Link) LinkList;

/* The index of the bracket that closes the one at `open`, or NOT_FOUND. */
size_t bracket_end(Str text, size_t open);

/* Reads the link that `text` starts with. */
bool link_read(Str text, LinkList definitions, Link *link);
/* The same for HTML's `<a href="…">text`. */
bool link_read_element(Str text, Link *link);
/* Of a reference link or a definition; else empty. */
Str link_label(const Link *link);
/* Sorted by label, as link_read needs them. */
LinkList link_definitions(Arena *arena, const Markdown *markdown);
/* The links and definitions outside code and comments, in order. `href` and `src` in HTML count
 * as inline links with no text. */
LinkList links_in(Arena *arena, const Markdown *markdown);
/* `[text][label]` and `[label][]` that no definition is there for. The target is the label. */
LinkList links_undefined(Arena *arena, const Markdown *markdown);

/* Goes through all that reads as a link or a definition, whatever block it is in, with no parse. It
 * finds all that links_in does, less reference links. Start with `{text}`. */
typedef struct {
    Str text;
    size_t at;
    bool in_html; /* a second pass looks for attributes */
} LinkScan;

bool link_scan_next(LinkScan *scan, Link *link);

/* Without link targets, emphasis and comments. */
Str markdown_plain_text(Arena *arena, Str source);

/* The rest is in escape.c: from escapes and entities to the characters that they stand for, and
 * back. */

/* Whether a backslash stands at `at`, and escapes what follows it. */
bool markdown_escapes(Str text, size_t at);

/* The length of the code span that `text` starts with, or 0. */
size_t markdown_code_length(Str text);

/* A link's target as written, less its query and fragment. */
Str link_path(Str target);
/* `/Users/ann/shop/src/a.c` or `file:///…`, which only its author can follow. */
bool link_is_on_a_disk(Str target);
/* What follows its `#`; empty if it has none. */
Str link_fragment(Str target);
/* A path or a fragment without escapes, entities and percent-encoding. A rare entity's name stays
 * as it is. */
Str link_decode(Arena *arena, Str path);
/* A path as a link's target. Letters of any script stay readable. */
Str link_encode(Arena *arena, Str path);

/* Markdown, so that it stays text between a link's brackets, and in a table's cell. */
Str link_escape_text(Arena *arena, Str text);
/* Markdown, so that MDX takes none of it for code. */
Str mdx_escape(Arena *arena, Str text);
/* Plain text as a line of Markdown that shows it. Code spans stay code. */
Str markdown_escape(Arena *arena, Str text);

#endif
