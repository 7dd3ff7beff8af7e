#include "status/supersession.h"

#include "config/settings.h"
#include "status/naming.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/id.h"

enum { REACH_OF_A_SUBJECT = 256 };

static Str after_words(Str text, size_t length) {
    return without_leading_decoration(str_from(text, length));
}

/* Only punctuation may follow, since more words could deny it or put it off. */
static Supersession match_phrase(Str text, Str phrase) {
    Str before = str_trim(str_cut(&phrase, '%'));
    Str after = str_trim(phrase);
    size_t opening = word_length(text, before);
    if (before.len && !opening)
        return (Supersession){0};
    Str named = after_words(text, opening);
    Str references = str_slice(named, 0, references_length(named));
    Str closing = after_words(named, references.len);
    Str verb = after.len ? str_slice(closing, 0, word_length(closing, after))
                         : str_slice(text, 0, opening);
    Str rest = without_decoration(str_from(closing, after.len ? verb.len : 0));
    if (!references.len || !verb.len ||
        (rest.len && (!starts_with_punctuation(rest) || starts_with_question_mark(rest))))
        return (Supersession){0};
    Date date = date_read(inside_remark(rest), ORDER_DMY);
    bool is_dated = date.kind != DATE_UNREADABLE && !date.tail.len;
    return (Supersession){.verb = verb,
                          .references = rest.len && !is_dated ? named : references,
                          .is_dated = is_dated};
}

static bool holds_a_reference(Str text) {
    return str_has_any(text, "[0123456789") || str_contains(text, STR(".md"));
}

static Letter first_letter(Str text) {
    size_t at = 0;
    return letter_take(text, &at);
}

static Supersession find_phrase(Str text, Key key) {
    Letter first = first_letter(text);
    bool opens_with_it = references_length(text) > 0;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        Str phrases = str_of(key == KEY_SUPERSEDES ? LANGUAGES[i]->predecessor_phrases
                                                   : LANGUAGES[i]->successor_phrases);
        while (phrases.len) {
            Str phrase = str_cut(&phrases, '|');
            if (str_at(phrase, 0) == '%' ? !opens_with_it : first_letter(phrase) != first)
                continue;
            Supersession found = match_phrase(text, phrase);
            if (!found.verb.len)
                continue;
            found.key = key;
            found.language = LANGUAGES[i];
            return found;
        }
    }
    return (Supersession){0};
}

Supersession supersession_read_phrase(Str text) {
    return holds_a_reference(text) ? find_phrase(text, KEY_SUPERSEDED_BY) : (Supersession){0};
}

Supersession supersession_read_forward(Str text) {
    size_t length = 0;
    if (label_read_start(text, &length) != KEY_SUPERSEDES || !is_word_boundary(text, length))
        return holds_a_reference(text) ? find_phrase(text, KEY_SUPERSEDES) : (Supersession){0};
    return (Supersession){KEY_SUPERSEDES, str_slice(text, 0, length),
                          without_leading_colon(str_from(text, length))};
}

bool supersession_phrase_is_in(Str text, LanguageSet languages) {
    for (const Language *language; (language = languages_take(&languages));) {
        for (Str phrases = str_of(language->successor_phrases); phrases.len;) {
            Str after = str_cut(&phrases, '|');
            Str before = str_trim(str_cut(&after, '%'));
            Str rest = before.len ? str_from(text, str_find(text, before)) : text;
            if (after.len && str_contains(rest, str_trim(after)))
                return true;
        }
    }
    return false;
}

static bool is_in_parentheses(Str before) {
    size_t depth = 0;
    for (size_t at = 0; at < before.len; at++) {
        depth += before.data[at] == '(';
        depth -= depth && before.data[at] == ')';
    }
    return depth > 0;
}

bool supersession_is_of_others(Str tail, size_t at) {
    static Pattern subject = WORDS("(?:\\]\\([^()]*\\)|\\]\\]|" ID_EVIDENT ")(?&emphasis)*"
                                   "(?:,? (?&relatives))?(?: (?:(?&auxiliaries)|(?&partly)))* $");
    static Pattern article = WORDS("(?&articles) $");
    Str before = str_slice(tail, at > REACH_OF_A_SUBJECT ? at - REACH_OF_A_SUBJECT : 0, at);
    Str object = str_trim(str_from(tail, str_skip(tail, at, is_letter)));
    if (!is_in_parentheses(before))
        return false;
    if (pattern_find(&article, before, NULL)) /* "the superseded ADR-2" */
        return opens_with_reference(object);
    /* Not "ADR-9 supersedes this". */
    return pattern_find(&subject, before, NULL) &&
           (opens_with_reference(object) || LISTED_LENGTH(object, ANY_LANGUAGE, by) ||
            is_one_of(str_at(object, 0), "),;."));
}
