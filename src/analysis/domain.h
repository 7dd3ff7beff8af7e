/* The words that place a decision in a domain, and which of them are rivals. */
#ifndef ADRFIX_ANALYSIS_DOMAIN_H
#define ADRFIX_ANALYSIS_DOMAIN_H

#include "analysis/decision.h"

typedef struct {
    Str text;
    Str domain;
    size_t group; /* the words of one group are rivals */
    bool general; /* alone, it is no evidence */
} DomainWord;

typedef VEC(DomainWord) DomainTable;
typedef VEC(const DomainWord *) DomainWordList;

/* One spelling for "State Management" and "state-management". */
Str domain_key(Arena *arena, Str domain);

/* The built-in table, with the `domains` setting over it. */
DomainTable domain_table(Arena *arena, const Settings *settings);

/* True of the names that, in lower case, are ordinary English. */
bool word_needs_exact_case(Str word);
/* The words that `text` names. With `only_adopted`, not those it moves away from. */
DomainWordList domain_words_in(Arena *arena, DomainTable table, Str text, bool only_adopted);
/* The word that shows the one domain of a decision; NULL for none or several. */
const DomainWord *domain_infer(Arena *scratch, DomainTable table, const Decision *decision);

#endif
