/* Characters, for the places where bytes will not do. */
#ifndef ADRFIX_BASE_UTF8_H
#define ADRFIX_BASE_UTF8_H

#include "base/pattern.h"

#define NO_BREAK_SPACE STR("\xC2\xA0")
#define UTF8_BOM STR("\xEF\xBB\xBF")

static inline bool utf8_continues(char c) {
    return ((unsigned char)c & 0xC0) == 0x80;
}

/* 0 if `text` does not start with a byte order mark. */
static inline size_t utf8_bom_length(Str text) {
    return str_is_set(text) && str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
}

/* A code point. */
typedef int32_t Character;

/* Reads the one at `*at`, which is in the text, and moves past it. A stray byte is U+FFFD. */
Character utf8_take(Str text, size_t *at);
/* The same for every letter case. */
Character character_fold(Character character);
/* A letter, an accent or a digit of any script; or a stray byte, which is Latin-1's letter. */
bool character_is_in_words(Character character);

static inline Character utf8_take_folded(Str text, size_t *at) {
    if (is_ascii(text.data[*at]))
        return to_lower(text.data[(*at)++]);
    return character_fold(utf8_take(text, at));
}

/* The length of the longest prefix that is UTF-8. */
size_t utf8_valid_length(Str text);
bool utf8_is_valid(Str text);
/* Bytes that are not UTF-8 become U+FFFD. May return `text` itself. */
Str utf8_repair(Arena *arena, Str text);
size_t utf8_count(Str text);
/* In columns of a terminal, as formatters count them to align a table. */
size_t utf8_width(Str text);
Str utf8_first(Str text);
Str utf8_last(Str text);
/* The first line, cut to a length that suits a message. */
Str utf8_excerpt(Arena *arena, Str text);

typedef enum { RECASE_LOWER, RECASE_UPPER, RECASE_TITLE } Recasing;
/* In any script. A title has only its first letter in capitals. */
Str text_recase(Arena *arena, Str text, Recasing recasing);
/* `Décision` gives `Decision`, and `Größe` `Groesse`. A word of another script stays as it is. */
Str word_without_accents(Arena *arena, Str word);
/* With Latin letters for the Cyrillic ones, as in a passport. */
Str text_romanise(Arena *arena, Str text);
/* `words` in capitals or in lower case, if `model` is. */
Str text_in_case_of(Arena *arena, Str words, Str model);

/* The length of `phrase` at the start of `text`, or 0. Letter case is ignored in every script,
 * and spaces, hyphens and underscores stand for each other. */
size_t phrase_length(Str text, Str phrase);
bool phrase_equal(Str text, Str phrase);

#endif
