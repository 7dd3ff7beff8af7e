#include "style/typo.h"

#include "base/poll.h"
#include "base/spelling.h"
#include "base/utf8.h"
#include "words/lexicon.h"

static bool is_no_letter(char c) {
    return !is_letter(c) && is_ascii(c);
}

static bool is_in_a_word(char c) {
    return !is_no_letter(c);
}

static Str take_word(Str *rest) {
    size_t start = str_skip(*rest, 0, is_no_letter);
    Str word = str_slice(*rest, start, str_skip(*rest, start, is_in_a_word));
    *rest = str_from(*rest, start + word.len);
    return word;
}

/* A letter is missing, or there too often. Endings differ by grammar, `ou` and `o` by country. */
static bool is_a_misspelling(Str word, Str meant) {
    enum { SHORTEST = 4 };
    if (word.len < SHORTEST || meant.len <= SHORTEST ||
        (word.len + 1 != meant.len && meant.len + 1 != word.len))
        return false;
    size_t same = 0;
    while (same < word.len && to_lower(word.data[same]) == to_lower(str_at(meant, same)))
        same++;
    Str longer = word.len > meant.len ? word : meant;
    return same && same + 1 < longer.len &&
           !str_starts_fold(str_from(longer, same - 1), STR("our")) &&
           spelling_distance(word, meant) == 1;
}

/* Else the two may be in different languages, whose words often differ by a letter. */
static bool has_other_words_of(Str words, Str title) {
    Share shared = {0};
    for (Str word; (word = take_word(&words)).len;)
        share_cast(&shared, word_is_in(title, word));
    return shared.yes + 1 == shared.all ? shared.yes > 0 : is_majority(shared);
}

Typo typo_in_name(const Record *record, Str words) {
    Str title = record->title.words;
    size_t same = phrase_length(title, words) ? words.len : 0;
    for (Str rest = str_from(words, same); rest.len;) {
        Str word = take_word(&rest);
        for (Str others = title; others.len;) {
            Str meant = take_word(&others);
            if (is_a_misspelling(word, meant) && !word_is_in(words, meant) &&
                !word_is_in(record->document.text, word) && has_other_words_of(words, title))
                return (Typo){word, meant};
        }
    }
    return (Typo){0};
}
