/* Whether a number is written as a record's ID, as in `ADR-0012`, `adr/0012` or `ADRs 11 and 12`,
 * and whether that is surely a citation: a word of its own in running text, in one of the
 * repository's spellings. */
#ifndef ADRFIX_MENTION_ID_SHAPE_H
#define ADRFIX_MENTION_ID_SHAPE_H

#include "mention/id_spellings.h"
#include "mention/running_text.h"

typedef struct {
    Span span; /* with the suffix */
    Str digits;
    uint64_t value;
    char suffix;
} Numeral;

static inline bool numeral_is_padded(Numeral numeral) {
    return number_is_padded((Number){.digits = numeral.digits});
}

typedef struct {
    bool fits;         /* it may mean the record */
    const char *doubt; /* NULL for a citation; else a clause, such as "it is part of a name" */
} IdShape;

IdShape id_shape(const IdSpellings *spellings, TextFile *file, Numeral numeral,
                 const Identity *record);
/* Where the record's prefix begins, if one stands before the digits; else NOT_FOUND. */
size_t id_prefix_start(const IdSpellings *spellings, Str text, size_t digits,
                       const Identity *record);

#endif
