#include "edit/phrasing.h"

#include "base/utf8.h"

static bool is_recased(Arena *arena, Str letter, Recasing recasing) {
    return !str_equal(letter, text_recase(arena, letter, recasing));
}

Str phrasing_in_case_of(Arena *arena, Str words, Str model) {
    if (utf8_count(model) < 2)
        return words;
    if (is_recased(arena, utf8_first(model), RECASE_UPPER))
        return text_recase(arena, words, RECASE_LOWER);
    return is_recased(arena, utf8_last(model), RECASE_LOWER)
               ? text_recase(arena, words, RECASE_UPPER)
               : words;
}

/* "Aceptada" becomes "Reemplazada": the last letter shows the gender. */
Str phrasing_status(Arena *arena, Status value, StatusText model) {
    Str words = str_of(status_language(model)->statuses[value]);
    Str usual = str_slice(words, 0, str_until(words, "|"));
    Str stem = str_slice(usual, 0, usual.len - utf8_last(usual).len);
    Str ending = text_recase(arena, utf8_last(model.word), RECASE_LOWER);
    while (words.len) {
        Str word = str_cut(&words, '|');
        if (str_starts(word, stem) && str_ends(word, ending) &&
            utf8_count(word) <= utf8_count(usual) + 1)
            return word;
    }
    return usual;
}

Str phrasing_superseded(Arena *arena, StatusText status) {
    if (status.value == STATUS_SUPERSEDED && status.language && !status.misspelt)
        return status.word;
    return phrasing_in_case_of(
        arena, text_recase(arena, phrasing_status(arena, STATUS_SUPERSEDED, status), RECASE_TITLE),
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
