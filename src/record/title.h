/* A record's title: its `title` key, or else its first heading; and the number that it gives
 * itself, there or under a key such as `id`. Whether a title may be copied depends on the other
 * records too; see title_fault. */
#ifndef ADRFIX_RECORD_TITLE_H
#define ADRFIX_RECORD_TITLE_H

#include "forms/document.h"

typedef struct Record Record;

typedef struct {
    size_t line;   /* of the heading in the body, or NOT_FOUND */
    uint8_t level; /* of that heading */
    Span span;     /* of its text */
    Str heading;   /* as Markdown, with any number; the key's value if there is no heading */
    Str words;     /* as plain text, with no number; the key's if it has any */
    bool is_cut;   /* YAML took the end of it for a comment */
} Title;

/* The record has its statements already. */
Title title_read(Arena *arena, const Record *record);

/* Whether one that the user has typed can be a title. */
bool title_check(Str title, Error *error);

/* "Use Nx" for "3. Use Nx" or "ADR-0003: Use Nx". */
Str title_without_numbering(Str title, const Identity *identity);
/* It is the record's stem, or like one that it may have had: `0003-use-nx`. */
bool title_is_a_name(Str title, const Identity *identity);
/* The `title` key; empty if that is only the record's ID or name, as a site's menu may want it. */
Str title_in_key(const Record *record);
/* A template among the records, known by its name or its title: `ADR 000: ADR Template`. */
bool record_is_template(const Record *record);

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

/* The digits of `3. Title`, `ADR-0003: Title` or `[ADR 3] Title`, or a template's `XXX` in their
 * place, as a slice of `title`. Empty if it opens with no such number. */
Str numbering_in_title(Str title, const Identity *identity);

/* `ADR-0004`, `[0004]` or `4.`, with no words after it. */
bool numbering_is_whole_title(Str title, const Identity *identity);
/* What such a title needs before words can follow. */
Str numbering_joint(Str id);

static inline bool numbering_is_placeholder(Str number) {
    return number.len && !is_digit(str_at(number, 0));
}

bool numbering_agrees(Str number, const Identity *identity);
/* `value` written as `old` was: padded to its width, or not at all. After a placeholder, or where
 * `old` does not show it, the padding is that of `digits`, from a file's name. */
Str numbering_write(Arena *arena, uint64_t value, Str old, Str digits);

#endif
