/* Why fields stay in the body, counted in records, for the closing summary. */
#ifndef ADRFIX_RULES_MIGRATION_TALLY_H
#define ADRFIX_RULES_MIGRATION_TALLY_H

#include <stddef.h>

typedef enum {
    KEPT_NOT,
    KEPT_SAYS_MORE, /* the value is copied all the same */
    KEPT_LAYOUT,    /* so is this one */
    KEPT_UNCLEAR,
    KEPT_REFERENCE,
    KEPT_DISAGREES,
    KEPT_PEOPLE,
    KEPT_UNTOUCHABLE,
    KEPT_REASONS,
} Kept;

typedef struct {
    size_t records;
    size_t by_reason[KEPT_REASONS];
} MigrationTally;

#endif
