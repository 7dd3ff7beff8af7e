#ifndef ADRFIX_RECORD_NUMBERING_H
#define ADRFIX_RECORD_NUMBERING_H

/* The number that a record gives itself, in its title or under a key such as `id`. */
#include "forms/document.h"
#include "record/title.h"

typedef struct {
    const Statement *key; /* NULL in the title's heading */
    Str text;             /* that key's value, or that heading */
    Str digits;           /* a slice of `text`; a template has `XXX` for them */
    Span span;            /* of the digits in the file, or of a value that has escapes */
} OwnNumber;

typedef SLICE(const OwnNumber) OwnNumbers;

/* The heading's first, then those of the keys. */
OwnNumbers numbering_read(Arena *arena, const Document *document, const Title *title);

/* For a pattern's class: the marks that set a title off from its number. */
#define TITLE_JOINTS ".:|\\x{B7}\\x{2013}\\x{2014}\\x{2022}\\x{3001}\\x{FF0E}\\x{FF1A}\\x{FF5C}-"
/* For a pattern: an emoji may stand before the number. */
#define TITLE_EMOJI "(?:(?&emoji)+\\h*)?"

/* The digits of `3. Title`, `ADR-0003: Title` or `[ADR 3] Title`, or a template's `XXX` in their
 * place, as a slice of `title`. Empty if it opens with no such number. */
Str numbering_in_title(Str title, const Identity *identity);

/* `ADR-0004` or `0004`, with no words after it. */
bool numbering_is_whole_title(Str title, const Identity *identity);

static inline bool numbering_is_placeholder(Str number) {
    return number.len && !is_digit(str_at(number, 0));
}

bool numbering_agrees(Str number, const Identity *identity);
/* `value` written as `old` was: padded to its width, or not at all. After a placeholder, or where
 * `old` does not show it, the padding is that of `digits`, from a file's name. */
Str numbering_write(Arena *arena, uint64_t value, Str old, Str digits);

#endif
