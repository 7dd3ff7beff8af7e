#ifndef ADRFIX_RULES_RELATIONS_H
#define ADRFIX_RULES_RELATIONS_H

/* What the rules about relations share. */
#include "rules/check.h"

/* Makes `change` the fix, or says why there is none. */
void propose_change(Check *check, Diagnostic *diagnostic, const Record *record,
                    RecordChange change);
/* Makes the diagnostic count when one of the record's successors was asked for. */
void caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record);

/* Why a relation cannot be mirrored or moved, as the end of a sentence about it; NULL if it can. */
const char *relation_obstacle(const Check *check, const Record *record, const Relation *relation);
/* Who says what, where `edge` is crossed. */
const char *describe_crossing(const Check *check, const Edge *edge);

#endif
