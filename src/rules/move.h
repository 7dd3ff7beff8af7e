#ifndef ADRFIX_RULES_MOVE_H
#define ADRFIX_RULES_MOVE_H

/* For `body-metadata`: moves the value of one statement from the body into frontmatter. */
#include "rules/check.h"

typedef struct {
    const Statement *statement;
    StayReason stays;         /* why its text must stay, if it must */
    OperationList operations; /* none if frontmatter holds the value already */
    const char *key;          /* the one key that it sets, if it is no relation */
    const Relation *stuck;    /* a supersession that cannot move, and why */
    const char *obstacle;
} Move;

Move move_plan(Check *check, const Record *record, const Statement *statement);

/* Notes for the user that the limit has held this file back. */
void tally_limit(Check *check, const Record *record, MigrationLimit limit);
/* Whether a migration would bring the record's status or date into frontmatter. In body_metadata.c.
 */
bool move_is_due(Check *check, const Record *record);

#endif
