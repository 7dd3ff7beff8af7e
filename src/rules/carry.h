/* For `body-metadata`: carries the value of one body field into frontmatter. */
#ifndef ADRFIX_RULES_CARRY_H
#define ADRFIX_RULES_CARRY_H

#include "rules/check.h"

typedef struct {
    const Field *field;
    Kept kept;                /* why its text must stay, if it must */
    OperationList operations; /* none if frontmatter holds the value already */
    const char *key;          /* the one key that it sets, if it is no relation */
    const Link *stuck;        /* a supersession that cannot be carried, and why */
    const char *obstacle;
} Carriage;

Carriage carry_field(Check *check, const Record *record, const Field *field);

#endif
