/* The plain values of fields: people, tags and booleans. */
#ifndef ADRFIX_RECORD_VALUES_H
#define ADRFIX_RECORD_VALUES_H

#include "record/record.h"

typedef enum { PARTED_BY_COMMAS, PARTED_BY_SPACES_TOO } Parting;

enum { FIELD_MAX_VALUES = 5000 };

/* The names in a statement, up to the first past the limit. Commas inside brackets and parentheses
 * part nothing. */
StrList names_in(Arena *arena, const Statement *statement, Parting parting);
/* The same names, in any order and letter case. Lists past the limit never agree. */
bool names_agree(Arena *arena, StrList a, StrList b);

/* MADR 4's key for a people field: the role that it stands for in this record. */
Key people_role(const Record *record, Key key);

typedef enum { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;
Truth truth_of(const Statement *statement);

#endif
