/* Writes a day in the form of another. */
#ifndef ADRFIX_WORDS_DATE_FORM_H
#define ADRFIX_WORDS_DATE_FORM_H

#include "words/date.h"

/* Both are real dates. Where the model's form cannot be told or written, it is YYYY-MM-DD. */
Str date_write_like(Arena *arena, Date date, Date model);

#endif
