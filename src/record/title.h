/* A record's title: its `title` key, or else its first heading. Whether it may be copied depends
 * on the other records too; see title_fault. */
#ifndef ADRFIX_RECORD_TITLE_H
#define ADRFIX_RECORD_TITLE_H

#include "repo/catalog.h"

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

/* "Use Nx" for "3. Use Nx" or "ADR-0003: Use Nx". */
Str title_without_numbering(Str title, const Identity *identity);
/* The `title` key; empty if that is only the record's ID, as a site's menu may want it. */
Str title_in_key(const Record *record);
/* A template among the records, known by its name or its title: `ADR 000: ADR Template`. */
bool record_is_template(const Record *record);

#endif
