#include "config/letters.h"

#include "base/utf8.h"

enum { FIRST_EAST_ASIAN = 0x2E80, NOT_UTF8 = 0xFFFD };

typedef struct {
    Letter first;
    Letter last;
    Letter shift; /* to lower case */
} Range;

static const Range CAPITALS[] = {
    {0xC0, 0xDE, 0x20}, {0x391, 0x3AB, 0x20}, {0x400, 0x40F, 0x50}, {0x410, 0x42F, 0x20}};
/* Punctuation, symbols and emoji. */
static const Range SIGNS[] = {{0x80, 0xBF},     {0xD7, 0xD7},      {0x2000, 0x2BFF},
                              {0x3000, 0x3004}, {0x3008, 0x303F},  {0x30FB, 0x30FB},
                              {0xFE00, 0xFF0F}, {0xFF1A, 0xFF20},  {0xFF3B, 0xFF40},
                              {0xFF5B, 0xFF65}, {0x1F000, 0x1FFFF}};

Letter letter_take_wide(Str text, size_t *at) {
    Str bytes = utf8_first(str_from(text, *at));
    *at += bytes.len;
    if (bytes.len == 1)
        return NOT_UTF8;
    Letter letter = (unsigned char)bytes.data[0] & (0x7FU >> bytes.len);
    for (size_t i = 1; i < bytes.len; i++)
        letter = letter << 6 | ((unsigned char)bytes.data[i] & 0x3FU);
    EACH_IN (const Range, range, SIGNS)
        if (letter >= range->first && letter <= range->last)
            return 0;
    EACH_IN (const Range, range, CAPITALS)
        if (letter >= range->first && letter <= range->last)
            return letter + range->shift;
    return letter;
}

bool is_east_asian(Str word) {
    size_t at = 0;
    return letter_take(word, &at) >= FIRST_EAST_ASIAN;
}

bool is_word_boundary(Str text, size_t at) {
    if (at == 0 || at >= text.len)
        return true;
    if (is_ascii(text.data[at - 1]) && is_ascii(text.data[at]))
        return !is_alnum(text.data[at - 1]) || !is_alnum(text.data[at]);
    if (utf8_continues(text.data[at]))
        return false;
    size_t previous = at - utf8_last(str_slice(text, 0, at)).len;
    Letter before = letter_take(text, &previous);
    Letter after = letter_take(text, &at);
    /* Chinese, Japanese and Korean need no space next to `ADR-7`. */
    return !before || !after || (before >= FIRST_EAST_ASIAN) != (after >= FIRST_EAST_ASIAN);
}

static bool is_joiner(char c) {
    return c == ' ' || c == '-' || c == '_';
}

size_t word_length(Str text, Str word) {
    size_t at = 0;
    while (is_lower(str_at(word, at)) && word.data[at] == to_lower(str_at(text, at)))
        at++;
    if (is_lower(str_at(word, at)))
        return 0;
    for (size_t i = at; i < word.len;) {
        char first = str_at(text, at);
        if (word.data[i] == ' ' && is_joiner(first)) {
            at = str_skip(text, at, is_joiner);
            i++;
            continue;
        }
        bool same_byte = first == word.data[i];
        Letter wanted = letter_take(word, &i);
        if (letter_take(text, &at) != wanted || (!wanted && !same_byte))
            return 0;
    }
    return is_word_boundary(text, at) ? at : 0;
}

size_t word_length_among(Str text, const char *list) {
    size_t longest = 0;
    for (Str words = str_of(list); words.len;) {
        size_t length = word_length(text, str_cut(&words, '|'));
        longest = length > longest ? length : longest;
    }
    return longest;
}

bool word_is_in(Str text, Str word) {
    for (size_t at = 0; at < text.len; at++)
        if (word_length(str_from(text, at), word) && is_word_boundary(text, at))
            return true;
    return false;
}
