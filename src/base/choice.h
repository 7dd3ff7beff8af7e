/* The words that stand for an enum's values in settings and options. */
#ifndef ADRFIX_BASE_CHOICE_H
#define ADRFIX_BASE_CHOICE_H

#include "base/error.h"

/* Indexed by value; one that cannot be chosen has no word. */
typedef SLICE(const char *const) Choices;

#define CHOICES(...)                                                                               \
    { (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})) }

/* The value of `word`; else a usage error that suggests the nearest. `error` must not be NULL. */
bool choices_find(Choices choices, Str word, const char *what, size_t *value, Error *error);
/* The same for the words in "a|b|c". */
bool choice_is_among(const char *words, Str word, const char *what, Error *error);

#endif
