#include "analysis/phrasing.h"

#include "base/buf.h"
#include "base/utf8.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZÀÁÂÃÄÇÈÉÊÍÑÓÔÕÖÚÜАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
#define SMALLS "abcdefghijklmnopqrstuvwxyzàáâãäçèéêíñóôõöúüабвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_Static_assert(sizeof CAPITALS == sizeof SMALLS, "a letter has the same offset in both");

static Str convert(Arena *arena, Str text, Str from, Str to) {
    Buf converted = {.arena = arena};
    while (text.len) {
        Str letter = utf8_first(text);
        size_t at = str_find(from, letter);
        buf_add(&converted, at == NOT_FOUND ? letter : str_slice(to, at, at + letter.len));
        text = str_from(text, letter.len);
    }
    return buf_str(&converted);
}

static Str lower(Arena *arena, Str text) {
    return convert(arena, text, STR(CAPITALS), STR(SMALLS));
}

Str phrasing_in_case_of(Arena *arena, Str words, Str model) {
    if (utf8_count(model) < 2)
        return words;
    if (str_contains(STR(SMALLS), utf8_first(model)))
        return lower(arena, words);
    return str_contains(STR(CAPITALS), utf8_last(model))
               ? convert(arena, words, STR(SMALLS), STR(CAPITALS))
               : words;
}

/* "Aceptada" becomes "Reemplazada": the last letter shows the gender. */
static Str agreeing_word(Arena *arena, StatusText status) {
    Str words = str_of(status_language(status)->statuses[STATUS_SUPERSEDED]);
    Str usual = str_slice(words, 0, str_until(words, "|"));
    Str ending = lower(arena, utf8_last(status.word));
    while (words.len) {
        Str word = str_cut(&words, '|');
        if (str_ends(word, ending))
            return word;
    }
    return usual;
}

Str phrasing_superseded(Arena *arena, StatusText status) {
    if (status.value == STATUS_SUPERSEDED && status.language && !status.misspelt)
        return status.word;
    Str word = agreeing_word(arena, status);
    Str first = utf8_first(word);
    return phrasing_in_case_of(
        arena,
        CONCAT(arena, convert(arena, first, STR(SMALLS), STR(CAPITALS)), str_from(word, first.len)),
        status.word);
}

Str phrasing_superseded_by(Arena *arena, StatusText status) {
    Phrase phrase = status_language(status)->superseded_by;
    Str lead = str_of(phrase.before);
    if (str_of(phrase.after).len) /* The verb follows the successor. */
        return lead;
    return CONCAT(arena, phrasing_superseded(arena, status),
                  phrasing_in_case_of(arena, str_from(lead, str_until(lead, " ")), status.word));
}
