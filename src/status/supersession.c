#include "status/supersession.h"

#include "config/settings.h"
#include "markdown/link.h"
#include "repo/name.h"
#include "words/date.h"
#include "words/decoration.h"

enum { LONGEST_OPENING = 64, LONGEST_STATUS = 1024 };

bool opens_with_reference(Str text) {
    text = without_leading_decoration(text);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " ,;)")), ".");
    Number number;
    if (str_at(text, 0) == '[' || name_is_markdown(word))
        return true;
    if (number_read(text, &number))
        return number_is_evident(number);
    return name_read(word).kind == NAME_DATED && is_letter(str_last(word));
}

static bool is_in_a_name(char c) {
    return is_alnum(c) || is_one_of(c, "-_./");
}

static size_t reference_length(Str text) {
    Link link;
    Number number;
    if (str_at(text, 0) == '[')
        return link_read(text, (LinkList){0}, &link) ? link.source.len : 0;
    Str name = str_slice(text, 0, str_skip(text, 0, is_in_a_name));
    size_t numbered = number_read(text, &number);
    Str reference = str_slice(text, 0, numbered > name.len ? numbered : name.len);
    return opens_with_reference(reference) ? reference.len : 0;
}

size_t references_length(Str text) {
    size_t end = 0;
    for (size_t at = 0, length; (length = reference_length(str_from(text, at)));) {
        end = at + length;
        if (str_at(text, end) != ',')
            break;
        at = str_skip(text, end + 1, is_blank);
    }
    return end;
}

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

static Letter first_letter(Str text) {
    size_t at = 0;
    return letter_take(text, &at);
}

static Supersession find_phrase(Str text, Key key) {
    if (!str_has_any(text, "[0123456789") && !str_contains(text, STR(".md")))
        return (Supersession){0};
    Letter first = first_letter(text);
    bool opens_with_it = references_length(text) > 0;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        Str phrases = str_of(LANGUAGES[i]->phrases[key]);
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
    return find_phrase(text, KEY_SUPERSEDED_BY);
}

Supersession supersession_read_forward(Str text) {
    size_t length = 0;
    if (label_read_start(text, &length) != KEY_SUPERSEDES || !is_word_boundary(text, length))
        return find_phrase(text, KEY_SUPERSEDES);
    return (Supersession){KEY_SUPERSEDES, str_slice(text, 0, length),
                          without_leading_colon(str_from(text, length))};
}

static Supersession read_amendment(Str text) {
    size_t length = 0;
    Key key = label_read_start(text, &length);
    if (key_is_amendment(key) && is_word_boundary(text, length))
        return (Supersession){key, str_slice(text, 0, length),
                              without_leading_colon(str_from(text, length))};
    Supersession phrase = find_phrase(text, KEY_AMENDED_BY);
    return phrase.key ? phrase : find_phrase(text, KEY_AMENDS);
}

/* `*at` moves to its start. A link's text is another record's title. */
static Supersession find_amendment(Str text, size_t *at) {
    for (; *at < text.len; ++*at) {
        Str rest = str_from(text, *at);
        Supersession found = is_word_boundary(text, *at) && !is_space(rest.data[0])
                                 ? read_amendment(rest)
                                 : (Supersession){0};
        if (found.key)
            return found;
        if (rest.data[0] == '[' && reference_length(rest))
            *at += reference_length(rest) - 1;
    }
    return (Supersession){0};
}

/* Up to a `)` that it has not opened. */
static Str within_its_aside(Str text) {
    for (size_t at = 0, depth = 0; at < text.len; at++) {
        depth += text.data[at] == '(';
        if (text.data[at] == ')' && depth-- == 0)
            return str_slice(text, 0, at);
    }
    return text;
}

static bool is_anothers(Str before_verb) {
    /* "see ADR-3, which amends", "ADR-3 was amended by", "ADR-3 (amends ADR-2)", "to be amended by"
     */
    static Pattern not_ours =
        WORDS("(?:" NAMED_RECORD "(?!,? (?:(?&conjunction) )?$)[^;.(]*|" NAMED_RECORD
              "[*_]* ?\\([*_]*|(?&not_yet) )$");
    return before_verb.len && pattern_find(&not_ours, before_verb, NULL);
}

Supersession amendment_in(Str status) {
    status = str_slice(status, 0, LONGEST_STATUS);
    size_t at = 0;
    Supersession found =
        str_has_any(status, "[0123456789:") ? find_amendment(status, &at) : (Supersession){0};
    if (!found.key || is_anothers(str_slice(status, 0, at)))
        return (Supersession){0};
    size_t end = references_length(found.references);
    if (find_amendment(found.references, &end).key &&
        !(str_at(found.references, end - 1) == '(' &&
          is_anothers(str_slice(found.references, 0, end))))
        found.references.len = end;
    found.references = within_its_aside(found.references);
    return found;
}

/* The group is set if the record is the one that is superseded. */
#define VERB "(?|(?!(?&two_way))((?&superseded))|(?&superseding))"
#define PARTLY "(?:(?&partly)|(?&partial))"
#define PARTIAL_VERB "(?|" PARTLY "[-_ ]?" VERB "|" VERB "[-_ ]\\(?" PARTLY "[-_ ]?)"

Key partial_supersession(Str text) {
    static Pattern partial = WORDS("^" PARTIAL_VERB);
    text = str_from(text, str_skip_set(text, 0, "*_"));
    bool may_open = LISTED_LENGTH(text, ANY_LANGUAGE, partly) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, partial) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, superseding) ||
                    LISTED_LENGTH(text, ANY_LANGUAGE, statuses[STATUS_SUPERSEDED]);
    Match match;
    if (!may_open || !may_name_a_part(str_slice(text, 0, LONGEST_OPENING)) ||
        !pattern_find(&partial, text, &match))
        return KEY_OTHER;
    return match.group[1].len ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
}

Supersession partial_supersession_in(Str remark) {
    /* In "ADR-3 was superseded by ADR-4" the subject is another record. */
    static Pattern partial =
        WORDS("(?|" PARTIAL_VERB "|(?:" NAMED_RECORD "[^;.]{0,80}?|(?&not_yet) )"
              "(?&superseded)(*SKIP)(*FAIL)|(?!(?&two_way))((?&superseded)) (?&by))");
    Match match;
    bool may_tell = may_name_a_part(remark) || MAY_HOLD(remark, statuses[STATUS_SUPERSEDED]);
    if (!may_tell || !pattern_find(&partial, remark, &match))
        return (Supersession){0};
    return (Supersession){match.group[1].len ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES, match.group[0],
                          str_through(match.group[0], remark)};
}

bool speaks_of_a_limit(Str remark, Str name) {
    static Pattern limit = WORDS("(?<![\\w-])(?:(?&limits)|(?&partial)|(?&sections))(?![\\w-])");
    Match match;
    bool may_limit = MAY_HOLD(remark, limits) || may_name_a_part(remark);
    return speaks_of_a_part(remark) || (may_limit && pattern_find(&limit, remark, &match) &&
                                        !str_contains_fold(name, match.group[0]));
}
