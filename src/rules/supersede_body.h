#ifndef ADRFIX_RULES_SUPERSEDE_BODY_H
#define ADRFIX_RULES_SUPERSEDE_BODY_H

/* The part of supersede.h for a record that keeps its status in the body. */
#include "edit/status_words.h"
#include "rules/supersede.h"

/* Whether the newer record is expected to name the older. In MADR 2, only the older one links. */
bool body_owes_predecessor(const Check *check, const Edge *edge);
Restatement body_name_predecessor(const Check *check, const Edge *edge);
/* Retires the older record too, if need be. */
Restatement body_name_successor(const Check *check, const Edge *edge);
/* "Supersedes" as the label of a field beside the record's status, which it must have. */
Str body_predecessor_label(Arena *arena, const Record *record);

#endif
