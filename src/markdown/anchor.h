/* What a `#fragment` can name in a Markdown text: the anchors that a renderer makes from its
 * headings, and those that its author wrote. */
#ifndef ADRFIX_MARKDOWN_ANCHOR_H
#define ADRFIX_MARKDOWN_ANCHOR_H

#include "base/map.h"
#include "markdown/markdown.h"

/* How a renderer departs from a forge, which keeps letters, digits, `_` and `-`, writes `-` for
 * each space, and numbers a repeated heading from `-1` on. */
typedef enum {
    SLUG_AS_ON_A_FORGE = 0,
    SLUG_JOINS_HYPHENS = 1 << 0,    /* one for a run of them */
    SLUG_DROPS_ACCENTS = 1 << 1,    /* `é` gives `e` */
    SLUG_DROPS_SCRIPTS = 1 << 2,    /* all that is not ASCII */
    SLUG_PARTS_AT_MARKS = 1 << 3,   /* `a/b` and `a_b` give `a-b` */
    SLUG_KEEPS_DOTS = 1 << 4,       /* `v1.2` */
    SLUG_KEEPS_SYMBOLS = 1 << 5,    /* those that are not ASCII, such as emoji */
    SLUG_STARTS_AT_LETTER = 1 << 6, /* `1. Scope` gives `scope` */
    SLUG_GUARDS_DIGIT = 1 << 7,     /* or `_1-scope` */
    SLUG_REPEATS_WITH_LOW_LINE = 1 << 8,
    SLUG_UNKNOWN = 1 << 9, /* a plugin or a setting decides, so only anchor_letters count */
} SlugTrait;

typedef unsigned SlugScheme;

typedef struct {
    size_t line;
    Str words; /* as they are shown */
    Str id;    /* from `{#id}`; may be empty */
} Heading;

typedef struct {
    Arena *arena;
    const Markdown *body;
    VEC(Heading) headings;
    Map written;     /* the author's own anchors, in lower case */
    bool is_partial; /* it takes in other files, whose headings are not known */
    Map by_scheme;
} Outline;

Outline *outline_read(Arena *arena, const Markdown *body);
/* The heading that the scheme gives this anchor, in any letter case; else NULL. `fragment` is
 * decoded, here and below. */
const Heading *outline_find(Outline *outline, SlugScheme scheme, Str fragment);
bool outline_has_written(const Outline *outline, Str fragment);
Str outline_anchor(Outline *outline, SlugScheme scheme, const Heading *heading);

/* What all schemes keep: letters and digits, in lower case and without accents. */
Str anchor_letters(Arena *arena, Str text);

#endif
