/* For the files of this folder: the questions that mention.c asks of each number in a text. An
 * answer of MENTION_NONE passes it on to the next; one with no candidates ends the matter. */
#ifndef ADRFIX_MENTION_NUMERAL_H
#define ADRFIX_MENTION_NUMERAL_H

#include "mention/mention.h"

typedef struct {
    Span span; /* with any letter after the digits */
    Str digits;
    NamedList named; /* all that have this number */
} Numeral;

static inline bool numeral_is_padded(Numeral numeral) {
    return number_is_padded((Number){.digits = numeral.digits});
}

/* The next number from `*at` on that is looked for. `*at` moves past it. */
bool numeral_next(const TextFile *file, size_t *at, size_t end, Numeral *numeral);
Mention numeral_read(TextFile *file, Numeral numeral);

static inline Mention mention_at(MentionKind kind, Numeral numeral, NamedList candidates) {
    return (Mention){kind, numeral.span, numeral.span, .candidates = candidates};
}

static inline Mention mention_in_doubt(Mention mention, Certainty certainty, const char *reason) {
    mention.doubt = (Doubt){certainty, reason};
    return mention;
}

/* written_name.c. A name with no number is asked about with an empty numeral at its start. */
Mention numeral_as_name(const TextFile *file, Numeral numeral);

/* bare_id.c */
typedef struct {
    bool fits; /* it is written as an ID of that record */
    size_t start;
    Doubt doubt;
} IdShape;

IdShape id_shape(TextFile *file, Numeral numeral, const Identity *record);
/* Where the record's prefix begins, if one stands before the digits; else NOT_FOUND. */
size_t id_prefix_start(const TextFile *file, size_t digits, const Identity *record);

/* candidates.c. `is_id` is for digits that their place shows to be one. */
Mention numeral_as_id(TextFile *file, Numeral numeral, bool is_id);
Mention numeral_as_relation(TextFile *file, Numeral numeral);
/* Where the reference is written; its whole item, if quoting hides that. */
Span relation_span(const Record *record, const Relation *relation);

/* headings.c */
Mention numeral_as_own_number(TextFile *file, Numeral numeral);
Mention numeral_as_fragment(TextFile *file, Numeral numeral);

#endif
