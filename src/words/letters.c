#include "words/letters.h"

#include "base/utf8.h"

enum { FIRST_EAST_ASIAN = 0x2E80 };

Letter letter_take_wide(Str text, size_t *at) {
    Character character = utf8_take(text, at);
    return character_is_in_words(character) ? (Letter)character_fold(character) : 0;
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

size_t word_length(Str text, Str word) {
    /* Most words of a list fail at their first letter. */
    if (is_lower(str_at(word, 0)) && word.data[0] != to_lower(str_at(text, 0)))
        return 0;
    if (str_last(word) == '*')
        return phrase_length(text, str_slice(word, 0, word.len - 1));
    size_t length = phrase_length(text, word);
    return is_word_boundary(text, length) ? length : 0;
}

bool word_is_in(Str text, Str word) {
    if (is_east_asian(word))
        return str_contains(text, word);
    for (size_t at = 0; at < text.len; at++)
        if (word_length(str_from(text, at), word) && is_word_boundary(text, at))
            return true;
    return false;
}
