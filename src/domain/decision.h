/* What a record's prose says: what it chose over what. */
#ifndef ADRFIX_DOMAIN_DECISION_H
#define ADRFIX_DOMAIN_DECISION_H

#include "record/record.h"

typedef struct {
    Str chosen;          /* the chosen option; else the title */
    Str outcome;         /* the paragraph that announces it */
    StrList passed_over; /* the other considered options */
    StrList consequences;
} Decision;

Decision decision_read(Arena *arena, const Record *record);
/* An option as a short name, "Use Redux (with hooks)" as "Redux"; empty if it has none. */
Str option_name(Str option);

#endif
