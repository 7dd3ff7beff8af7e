/* How adrfix imitates a collection. A stencil is a text about one record, with that record's own
 * parts left open: `[ADR-`NUMBER`](`PATH`) - `TITLE. It is cut from an example (stencil_cut.c), and
 * filled in to say the same of another record, which need not exist yet (stencil.c). Where there
 * are several examples, the caller polls what their stencils give. */
#ifndef ADRFIX_STYLE_STENCIL_H
#define ADRFIX_STYLE_STENCIL_H

#include "snapshot/snapshot.h"
#include "tools/target.h"

typedef enum {
    PIECE_LITERAL,
    PIECE_PREFIX,
    PIECE_NUMBER,
    PIECE_FOLDER, /* before the stem, where a path is written out */
    PIECE_STEM,
    PIECE_NAME_WORDS, /* the stem without its number */
    PIECE_TITLE,
    PIECE_SLUG, /* the title, as in a file's name */
    PIECE_PATH,
    PIECE_DATE,
    PIECE_NAME_DATE, /* `2024-05-16`, `202405` or `20240516093000`, in a file's name */
    PIECE_STATUS,
    PIECE_MARK, /* an emoji, which may stand for the status */
    PIECE_FREE, /* words that come from nowhere in the record */
} PieceKind;

/* These differ where a heading has emphasis or code, or a `title` key has other words. */
typedef enum { SPELT_AS_STATED, SPELT_PLAIN, SPELT_AS_HEADING, SPELLING_COUNT } TitleSpelling;

typedef struct {
    PieceKind kind;
    Str text;     /* as in the example; of a slug, what parts its words */
    bool in_link; /* in a link's text */
    TitleSpelling spelling;
    Str dropped_lead; /* what the example left off the front of its title: `SUBJECT: ` */
    bool capitalises; /* it has Each of the Main Words so, though its record does not */
    /* Of a slug: */
    bool keeps_case;
    bool drops_accents;
    size_t longest; /* if it is set, a longer one loses the title's last clauses */
} Piece;

typedef struct {
    const Record *example; /* NULL if it was cut from a template */
    VEC(Piece) pieces;
    bool is_wiki;  /* its link is, and so takes a name as it stands */
    LinkBase base; /* what its path counts from; zeroed if the example does not show that */
} Stencil;

/* What a title has to be escaped for. */
typedef enum {
    TEXT_INLINE, /* a link's text, a cell, or an item */
    TEXT_LINE,   /* a heading, or a field on a line */
    TEXT_PLAIN,  /* a key's value, or a file's name */
} TextKind;

/* Where a text stands, or will. */
typedef struct {
    const Snapshot *snapshot;
    Arena *arena;
    Str path; /* of the file */
    LinkList definitions;
    TextKind kind;
} TextPlace;

/* What a stencil is filled from. */
typedef struct {
    const Identity *identity;
    const Record *record; /* NULL if it is not written yet; it then has the rest */
    Str title;            /* as typed */
    Date day;
    Str time; /* hhmmss */
} OwnParts;

static inline OwnParts parts_of(const Record *record) {
    return (OwnParts){record->identity, record};
}

/* Any text. `link` is one in it that leads to `example`, or empty; every link with its target is
 * left open. `status` is a slice of `text`, or lies outside it. */
Stencil stencil_cut(const TextPlace *place, Str text, const Record *example, Str link, Str status);
/* A text that is all a link or an ID. */
Stencil stencil_cut_reference(const TextPlace *place, Str text, const Record *example);
/* Opens only the stem or the number: `records/0003/`. With no example, a template's placeholder:
 * `ADR-XXX`. It has no pieces if there is none. */
Stencil stencil_cut_id(Arena *arena, Str text, const Record *example);
/* A heading or a `title` key, as what leads up to the title and the title: `4. `TITLE. */
Stencil stencil_cut_title(Arena *arena, Str text, const Record *example);

/* The first piece of that kind; else NULL. */
const Piece *stencil_find(const Stencil *stencil, PieceKind kind);
/* Unset if the record has no such part, or a title with a fault; and for a status, a mark or free
 * words. */
Str stencil_piece(const TextPlace *place, const Stencil *stencil, Piece piece, OwnParts parts);
/* Unset if a piece is, or if there is none. */
Str stencil_fill(const TextPlace *place, const Stencil *stencil, OwnParts parts);
/* The reference, with the Markdown `text` for its own. A zeroed stencil gives a plain link. */
Str stencil_fill_with_text(const TextPlace *place, const Stencil *stencil, OwnParts parts,
                           Str text);
/* As a title's piece has it, even with a fault. */
Str stencil_title(const TextPlace *place, Piece piece, OwnParts parts);

/* For a new record, where all statuses have an emoji: that in `example`, or the one that a legend
 * puts before `word`, or else none. */
Str proposal_mark(StrList guides, Str word, Str example);
/* The word for one of the five statuses in the language, gender and letter case of `model`. */
Str status_word_like(Arena *arena, Status value, StatusText model);

#endif
