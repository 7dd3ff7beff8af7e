/* What a record's prose says: its title, and what it chose over what. */
#ifndef ADRFIX_DOMAIN_DECISION_H
#define ADRFIX_DOMAIN_DECISION_H

#include "record/record.h"

typedef struct {
    Str heading;         /* the title as Markdown, with any number */
    Str title;           /* ask title_fault before copying either */
    Str chosen;          /* the chosen option; else the title */
    Str outcome;         /* the paragraph that announces it */
    StrList passed_over; /* the other considered options */
    StrList consequences;
    bool is_title_cut; /* YAML took the end of it for a comment */
} Decision;

/* `text` is the whole file. */
Decision decision_read(Arena *arena, const Record *record, Str text);
/* "Use Nx" for "3. Use Nx" or "ADR-0003: Use Nx". */
Str title_without_numbering(Str title, const Identity *identity);
/* The `title` key; empty if that is only the record's ID, as a site's menu may want it. */
Str title_in_key(const Record *record);
/* An option as a short name, "Use Redux (with hooks)" as "Redux"; empty if it has none. */
Str option_name(Str option);
/* Where `word` stands in `text` as a whole word, or NOT_FOUND. */
size_t find_whole_word(Str text, Str word, bool exact_case);
/* A template among the records, known by its name or its title: `ADR 000: ADR Template`. */
bool record_is_template(Arena *scratch, const Record *record);

#endif
