/* The letter case that a set of statuses shows. */
#ifndef ADRFIX_STATUS_STATUS_CASE_H
#define ADRFIX_STATUS_STATUS_CASE_H

#include "status/status.h"

typedef struct {
    size_t all;
    size_t capitalised;
    size_t title; /* these two count only the words that `status-case` governs */
    size_t upper;
} CaseTally;

/* `written` stands in for the word of a status that could not be read. */
void case_tally_add(CaseTally *tally, StatusText status, Str written);
/* The case of most statuses; lower if there is a tie. */
StatusCase case_tally_result(CaseTally tally);

#endif
