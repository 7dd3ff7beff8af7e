/* A text about one record, with that record's own parts left open: `[ADR-`NUMBER`](`PATH`) -
 * `TITLE. Filled in, it says the same of another record. */
#ifndef ADRFIX_STYLE_STENCIL_H
#define ADRFIX_STYLE_STENCIL_H

#include "snapshot/snapshot.h"

typedef enum {
    PIECE_LITERAL,
    PIECE_PREFIX,
    PIECE_NUMBER,
    PIECE_STEM,
    PIECE_TITLE,
    PIECE_PATH,
    PIECE_DATE,
    PIECE_STATUS,
    PIECE_MARK,  /* an emoji, which may stand for the status */
    PIECE_FIELD, /* the value under some label of the record */
    PIECE_FREE,  /* words that come from nowhere in the record */
} PieceKind;

/* These differ where a heading has emphasis or code, or a `title` key has other words. */
typedef enum { SPELT_AS_STATED, SPELT_PLAIN, SPELT_AS_HEADING, SPELLING_COUNT } TitleSpelling;

typedef struct {
    PieceKind kind;
    Str text;     /* as in the example; for a field, its label */
    bool in_link; /* in a link's text */
    TitleSpelling spelling;
    Str dropped_lead; /* what the example left off the front of its title: `SUBJECT: ` */
} Piece;

typedef struct {
    const Record *example;
    VEC(Piece) pieces;
    bool is_wiki; /* its link is, and so takes a name as it stands */
} Stencil;

/* Where the text stands, and what is known of it. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    const Record *page;
    LinkList definitions;
} Canvas;

/* `link` is one that leads to `example`, or empty; every link with its target is left open.
 * `status` is a slice of `text`, or lies outside it. */
Stencil stencil_cut(const Canvas *canvas, Str text, const Record *example, Str link, Str status);
/* The first piece of that kind; else NULL. */
const Piece *stencil_find(const Stencil *stencil, PieceKind kind);
/* The text for `record`. Unset if it has none, or a title with a fault; and for a status, a mark or
 * free words. */
Str stencil_piece(const Canvas *canvas, const Stencil *stencil, Piece piece, const Record *record);
/* The emoji that opens the record's heading; else empty. */
Str stencil_title_mark(const Canvas *canvas, const Record *record);

#endif
