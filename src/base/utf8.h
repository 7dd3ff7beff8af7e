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
    return str_starts(text, UTF8_BOM) ? UTF8_BOM.len : 0;
}

bool utf8_is_valid(Str text);
/* Bytes that are not UTF-8 become U+FFFD. May return `text` itself. */
Str utf8_repair(Arena *arena, Str text);
size_t utf8_count(Str text);
Str utf8_first(Str text);
Str utf8_last(Str text);
/* The first line, cut to a length that suits a message. */
Str utf8_excerpt(Arena *arena, Str text);

/* The length of `phrase` at the start of `text`, or 0. Letter case is ignored in every script,
 * and spaces, hyphens and underscores stand for each other. */
size_t phrase_length(Str text, Str phrase);
bool phrase_equal(Str text, Str phrase);

#endif
