/* What a record still has of its template: placeholders, guidance, and sections with nothing else.
 */
#ifndef ADRFIX_STYLE_UNFILLED_H
#define ADRFIX_STYLE_UNFILLED_H

#include "record/record.h"

typedef enum { LEFT_PLACEHOLDER, LEFT_GUIDANCE, LEFT_EMPTY_SECTION } UnfilledKind;

typedef struct {
    UnfilledKind kind;
    Str text; /* a slice of the record's; of a section, its name */
} Unfilled;

typedef VEC(Unfilled) UnfilledList;

/* What a template leaves to be filled in. */
typedef struct Blanks Blanks;

/* `template` may be NULL. */
const Blanks *blanks_of(Arena *arena, const Record *template);
/* Those in keys, and the first of each section. A record that has none is seldom parsed. */
UnfilledList unfilled_in(Arena *arena, const Blanks *blanks, const Record *record);

#endif
