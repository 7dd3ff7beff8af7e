#ifndef ADRFIX_RULES_SUPERSEDE_H
#define ADRFIX_RULES_SUPERSEDE_H

/* States a supersession in a record, in whatever form that record keeps its status. The rules say
 * what is to be stated; where, and in which words, is settled here. */
#include "rules/check.h"

/* The edits for one record, or why there are none. */
typedef struct {
    EditList edits;
    const char *obstacle;
    Spot spot; /* where they go */
    Str words; /* what they write, for a message */
} Restatement;

/* Whether `record`, at one end of `edge`, names the other end as its form asks. */
bool supersede_is_stated(const Check *check, const Edge *edge, const Record *record);
/* Makes it do so. */
Restatement supersede_state(const Check *check, const Edge *edge, const Record *record);
/* Marks the older record as superseded, and names its successor if its form does that in one go. */
Restatement supersede_retire(const Check *check, const Edge *edge);

void supersede_propose(Check *check, Diagnostic *diagnostic, const Record *record,
                       Restatement restatement);

#endif
