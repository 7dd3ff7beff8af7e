/* A status in the shape of another, for a new record and a new entry alike. */
#ifndef ADRFIX_EDIT_SHAPE_H
#define ADRFIX_EDIT_SHAPE_H

#include "record/record.h"

/* Empty if it opens with none. */
Str leading_emoji(Str text);
/* `mark` may be empty. */
Str with_mark(Arena *arena, Str mark, Str words);

/* What fills the shape. */
typedef struct {
    Str words;
    Str mark; /* in the place of an emoji; if it is empty, that goes */
    Date day;
} ShapeParts;

typedef struct {
    Str text;
    bool is_dated;
} Shaped;

/* The dates, emoji, emphasis and full stop of `old` keep their places and forms, and its remark
 * goes. Programs read a key, so nothing follows the words there. */
Shaped status_in_shape(Arena *arena, const Settings *settings, Place place, Str old,
                       ShapeParts parts);

#endif
