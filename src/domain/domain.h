/* What a record decided; the words that place that in a domain, and which of them are rivals. */
#ifndef ADRFIX_DOMAIN_DOMAIN_H
#define ADRFIX_DOMAIN_DOMAIN_H

#include "record/record.h"
#include "tools/program.h"

typedef struct {
    Str text;
    Str domain;
    VEC(size_t) rivals; /* places in the table; a rival's rival need not be one */
    bool general;       /* alone it is no evidence, and outside its domain no rival */
} DomainWord;

typedef VEC(DomainWord) DomainTable;
typedef VEC(const DomainWord *) DomainWordList;

/* Whether `name` stands in `text` as a whole word, in any spelling: "Styled Components",
 * styled-components, StyledComponents. Letter case is free, but for names that in lower case are
 * ordinary English. */
bool product_is_named_in(Str text, Str name);
/* "Use Postgres instead of Redis" names Redis only to turn away from it. */
bool product_is_left_behind_in(Str text, Str name);
/* The same for every spelling. */
Str product_name_key(Arena *arena, Str name);

/* One spelling for "State Management" and "state-management". */
Str domain_key(Arena *arena, Str domain);

/* The built-in table, with the `domains` setting over it. */
DomainTable domain_table(Arena *arena, const Settings *settings);

/* Whether `word` names a choice in a record of that domain. */
bool domain_word_counts_in(const DomainWord *word, Str domain);
/* The words that `text` names. With `only_adopted`, not those it moves away from. */
DomainWordList domain_words_in(Arena *arena, DomainTable table, Str text, bool only_adopted);
/* The word that shows the one domain of a decision; NULL for none or several. */
const DomainWord *domain_infer(Arena *scratch, DomainTable table, Str title, Str chosen);

/* What a record's prose says that it chose over what; see decision.c. */
typedef struct {
    Str chosen;          /* the chosen option; else the title */
    Str outcome;         /* the paragraph that announces it */
    StrList passed_over; /* the other considered options */
    StrList consequences;
} Decision;

Decision decision_read(Arena *arena, const Record *record);
/* Where a record speaks for itself: from its title to its first section, and under "Decision". */
SpanList decision_spans(Arena *arena, const Record *record);
/* An option as a short name, "Use Redux (with hooks)" as "Redux"; empty if it has none. */
Str option_name(Str option);

#endif
