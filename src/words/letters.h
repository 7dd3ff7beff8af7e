/* Matching words in any script. Letter case is ignored, accents are not, and spaces, hyphens and
 * underscores stand for each other. */
#ifndef ADRFIX_WORDS_LETTERS_H
#define ADRFIX_WORDS_LETTERS_H

#include "base/str.h"

/* A code point in lower case; 0 for anything but a letter or a digit. */
typedef uint32_t Letter;

Letter letter_take_wide(Str text, size_t *at);

/* Reads the character at `*at`, and moves past it. */
static inline Letter letter_take(Str text, size_t *at) {
    char c = str_at(text, *at);
    if (!is_ascii(c))
        return letter_take_wide(text, at);
    ++*at;
    return is_alnum(c) ? (Letter)to_lower(c) : 0;
}

/* Whether `word` is in a script that has no spaces, or joins particles to its words. */
bool is_east_asian(Str word);
/* Whether a word can start or end at `at`. */
bool is_word_boundary(Str text, size_t at);
/* The length of `word` at the start of `text`, if a word ends there or it is a stem; else 0. */
size_t word_length(Str text, Str word);
/* Whether `word` is anywhere in `text`; whole, if its script parts words. */
bool word_is_in(Str text, Str word);

#endif
