/* Why fields stay in the body, counted in records, for the closing summary. */
#ifndef ADRFIX_RULES_MIGRATION_TALLY_H
#define ADRFIX_RULES_MIGRATION_TALLY_H

#include "snapshot/migration_limit.h"

typedef enum {
    STAYS_NOT,
    STAYS_SAYS_MORE, /* the value is copied all the same */
    STAYS_LAYOUT,    /* so is this one */
    STAYS_UNCLEAR,
    STAYS_REFERENCE,
    STAYS_TOO_MANY,
    STAYS_DISAGREES,
    STAYS_PEOPLE,
    STAYS_UNTOUCHABLE,
    STAYS_LINKED,
    STAYS_FOR_MKDOCS,
    STAYS_FOR_READERS,
    STAYS_UNMIGRATED,
    STAYS_REASONS,
} StayReason;

/* A limit, and the files that it has held back; paths from the root. */
typedef struct {
    MigrationLimit limit;
    StrList paths;
} Limited;

typedef struct {
    VEC(Limited) limited;
    StrList notices; /* about templates */
    size_t records;
    size_t by_reason[STAYS_REASONS];
} MigrationTally;

#endif
