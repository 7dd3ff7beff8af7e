#ifndef ADRFIX_STYLE_DIALECT_H
#define ADRFIX_STYLE_DIALECT_H

/* What a collection has of its own: status words, and the order of its dates. */
#include "record/record.h"
#include "snapshot/census.h"

typedef struct {
    StrList words;
    DateOrder date_order;
} Dialect;

/* One for each collection. Words are learnt only where nobody has chosen the settings. */
Dialect *dialects_find(Arena *arena, const Catalog *catalog, const Record *const *records,
                       const Settings *settings);

/* The words of an unknown status, without any tail; empty if they could be nobody's status. */
Str dialect_word(const StatedStatus *status);

#endif
