/* Comments that silence rules: adrfix's own, and madr-lint's. */
#ifndef ADRFIX_RECORD_SUPPRESSION_H
#define ADRFIX_RECORD_SUPPRESSION_H

#include "document/document.h"

typedef struct {
    Str rule;  /* empty for all rules */
    Span span; /* what it covers */
} Suppression;

typedef VEC(Suppression) SuppressionList;

/* A quick test; if it fails, `text`, which ends in a NUL, has no suppressions. */
bool suppressions_are_possible(Str text);
/* `text` is the whole file, of which the document's text may be only the head. */
SuppressionList suppressions_read(Arena *arena, const Document *document, Str text);
bool suppressions_cover(SuppressionList suppressions, const char *rule, size_t offset);

#endif
