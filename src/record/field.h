/* A field by a name that the user gives, which need be no key that adrfix knows. */
#ifndef ADRFIX_RECORD_FIELD_H
#define ADRFIX_RECORD_FIELD_H

#include "record/record.h"

typedef struct {
    bool is_filled; /* with more than a placeholder */
    Span label;     /* zeroed if the record has no such field */
} NamedField;

/* In any form. */
NamedField record_field(const Record *record, Str name);

#endif
