#include "status/status.h"

#include "base/utf8.h"
#include "status/marks.h"
#include "status/naming.h"
#include "status/partial.h"
#include "status/supersession.h"
#include "words/date.h"
#include "words/decoration.h"

enum { FEWEST_CHOICES = 3, REACH_OF_A_DENIAL = 24 };

/* The status word that a text starts with. */
typedef struct {
    StatusText status;
    LanguageSet languages; /* in which the text may go on: the word's own, and English */
    bool two_way;
} Opening;

/* The length of the settings' `phrase` as whole words at the start of `text`, or 0. */
static size_t own_length(Str text, Str phrase) {
    size_t length = phrase_length(text, phrase);
    return is_alnum(str_at(text, length)) ? 0 : length;
}

static Str after_word(Str text, size_t length) {
    return length ? without_leading_decoration(without_leading_colon(str_from(text, length)))
                  : text;
}

static Opening built_in(const Term *term) {
    if (!term)
        return (Opening){.languages = ONLY_ENGLISH};
    LanguageSet languages = term->languages;
    return (Opening){{.value = (Status)term->meaning,
                      .completed = TERM_IS(term, completed),
                      .misspelt = TERM_IS(term, misspelt),
                      .language = languages_take(&languages)},
                     term->languages | ONLY_ENGLISH,
                     TERM_IS(term, two_way)};
}

/* The longest phrase wins; among equals, the settings' own. */
static Opening read_word(Str text, const Settings *settings) {
    size_t length = 0;
    Opening opening = built_in(lexicon_find(TERM_STATUS, text, &length));
    StatusText *status = &opening.status;
    EACH (const StatusAlias, alias, settings->status_aliases) {
        size_t own = own_length(text, alias->word);
        if (own && own >= length) {
            *status = (StatusText){.value = alias->status};
            length = own;
        }
    }
    EACH (const Str, allowed, settings->statuses) {
        size_t own = own_length(text, *allowed);
        if (own && own >= length && status_named(*allowed) == STATUS_NONE) {
            *status =
                (StatusText){.value = own == length ? status->value : STATUS_OWN, .allowed = true};
            length = own;
        }
    }
    status->word = str_slice(text, 0, length);
    return opening;
}

static Opening read_whole_word(Str text, const Settings *settings) {
    Opening opening = read_word(text, settings);
    return opening.status.word.len == text.len ? opening : (Opening){0};
}

/* Its text may be "Accepted", "Status: accepted", or only "Status". */
static Opening read_badge(Badge badge, const Settings *settings) {
    size_t length = 0;
    Str text = without_decoration(badge.text);
    if (settings_label_at(settings, text, &length) == KEY_STATUS)
        text = without_leading_punctuation(str_from(text, length));
    Opening written = read_whole_word(text, settings);
    Opening drawn = read_whole_word(badge.message, settings);
    if (written.status.value && drawn.status.value && !status_agrees(written.status, drawn.status))
        return (Opening){.status.fault = STATUS_MIXED};
    Opening opening = written.status.value ? written : drawn;
    opening.status.misspelt = false; /* the picture would not change */
    opening.status.has_tail = badge.says_more || (badge.message.len && !drawn.status.value);
    return opening;
}

/* A status of these languages, other than an everyday word, at the start of `text`. */
static const Term *find_telling_word(Str text, LanguageSet languages) {
    size_t length = 0;
    const Term *term = lexicon_find(TERM_STATUS, text, &length);
    if (!term || TERM_IS(term, everyday) || !(term->languages & languages))
        return NULL;
    bool supersedes =
        TERM_IS(term, two_way) && !LISTED_LENGTH(after_word(text, length), term->languages, by);
    return supersedes ? NULL : term;
}

/* "Proposed, not implemented yet" has one status. */
static bool is_denied(Str before) {
    static Pattern denial = WORDS("(?&not_yet) $");
    size_t start = before.len > REACH_OF_A_DENIAL ? before.len - REACH_OF_A_DENIAL : 0;
    return pattern_find(&denial, str_from(before, start), NULL);
}

static bool mentions(Str text, Status except, LanguageSet languages) {
    /* "대체됨 (Superseded)" says one thing twice. */
    bool translates = except == STATUS_SUPERSEDED && languages != ONLY_ENGLISH;
    for (size_t at = 0; at < text.len; at++) {
        if ((is_ascii(text.data[at]) && !is_letter(text.data[at])) || !is_word_boundary(text, at))
            continue;
        Str rest = str_from(text, at);
        const Term *term = find_telling_word(rest, languages);
        bool supersedes = LISTED_LENGTH(rest, ANY_LANGUAGE, supersession) > 0;
        if (!(term && term->meaning != except) && (!supersedes || translates))
            continue;
        supersedes |= term && term->meaning == STATUS_SUPERSEDED;
        if (!is_denied(str_slice(text, 0, at)) &&
            !(supersedes && supersession_is_of_others(text, at)))
            return true;
    }
    return !translates && supersession_phrase_is_in(text, languages);
}

bool status_is_mentioned(Str text, Status except) {
    return mentions(text, except, ANY_LANGUAGE);
}

static StatusText with_supersession(StatusText status, Supersession supersession) {
    status.relation = supersession.key;
    status.rest = supersession.references;
    status.has_tail |= supersession.is_dated;
    return status;
}

/* "by X", "X", "on DATE by X", or a whole phrase, as in "置き換え済み（X により置き換え）" */
static bool read_successors(Opening *opening, Str rest) {
    StatusText *status = &opening->status;
    rest = inside_remark(rest);
    Supersession phrase = supersession_read_phrase(rest);
    if (phrase.key && (opening->languages != ONLY_ENGLISH || phrase.language != &ENGLISH)) {
        *status = with_supersession(*status, phrase);
        return true;
    }
    Date date = date_read(after_word(rest, LISTED_LENGTH(rest, opening->languages, on)), ORDER_DMY);
    Str after_date = without_leading_punctuation(str_trim_set(date.tail, ")"));
    if (date.kind != DATE_UNREADABLE && LISTED_LENGTH(after_date, opening->languages, by)) {
        status->has_tail = true;
        rest = str_from(rest, span_of(rest, after_date).start);
    }
    size_t by = LISTED_LENGTH(rest, opening->languages, by);
    if (!by && (opening->two_way || !opens_with_reference(rest)))
        return false;
    status->relation = KEY_SUPERSEDED_BY;
    status->rest = after_word(rest, by);
    return true;
}

/* "; supersedes X" or "(supersedes X)" */
static bool read_predecessors(Opening *opening, Str rest) {
    rest = inside_remark(rest);
    rest = after_word(rest, LISTED_LENGTH(rest, opening->languages, conjunction));
    Supersession found = supersession_read_forward(rest);
    if (!found.key || str_contains_fold(rest, str_of(status_name(STATUS_SUPERSEDED))))
        return false;
    /* After an English status, another language's words are only a tail. */
    if (key_read(found.verb) == KEY_OTHER &&
        (opening->languages == ONLY_ENGLISH ||
         mentions(found.references, opening->status.value, opening->languages)))
        return false;
    opening->status = with_supersession(opening->status, found);
    return true;
}

/* `**Rejected** _see below_`: a change of emphasis does the work of punctuation. */
static bool changes_emphasis(Str after) {
    size_t closed = str_skip_set(after, 0, "*_");
    return closed && str_at(after, closed) == ' ' && is_one_of(str_at(after, closed + 1), "*_") &&
           after.data[closed + 1] != after.data[0];
}

static bool opens_tail(const Opening *opening, Str rest, bool spaced) {
    LanguageSet languages = opening->languages;
    if (!spaced && is_one_of(str_at(rest, 0), "-'") && is_letter(str_at(rest, 1)))
        return false; /* accepted-with-changes */
    if (starts_with_question_mark(rest))
        return false;
    return starts_with_punctuation(rest) || is_digit(str_at(rest, 0)) ||
           LISTED_LENGTH(rest, languages, on) || LISTED_LENGTH(rest, languages, by) ||
           LISTED_LENGTH(rest, languages, conjunction) || LISTED_LENGTH(rest, languages, tails) ||
           date_read(rest, ORDER_DMY).kind != DATE_UNREADABLE;
}

/* "Superseded in part", "Superseded for new services", or "Ersetzt: X", which goes either way. */
static bool may_be_in_force(const Opening *opening, Str rest) {
    if (opening->two_way && (without_leading_colon(rest).len < rest.len ||
                             opens_with_reference(without_leading_punctuation(rest))))
        return true;
    return speaks_of_a_part(rest) || LISTED_LENGTH(rest, opening->languages, purpose);
}

static StatusText faulty(StatusFault fault) {
    return (StatusText){.fault = fault};
}

static bool goes_on_to_a_choice(const Opening *opening, Str rest) {
    if (!is_one_of(str_at(rest, 0), "|/"))
        return false;
    size_t length = 0;
    const Term *next = lexicon_find(TERM_STATUS, after_word(rest, 1), &length);
    if (!next || !(next->languages & opening->languages))
        return false;
    if (opening->languages == ONLY_ENGLISH)
        return !TERM_IS(next, everyday);
    return next->meaning != opening->status.value; /* not "已接受 / Accepted" */
}

/* "Accepted: no", "Accepted (?)", "Accepted (withdrawn in May)" */
static bool takes_it_back(const Opening *opening, Str rest) {
    Str remark = without_decoration(inside_remark(rest));
    size_t denial = LISTED_LENGTH(remark, opening->languages, denials);
    if ((denial && denial == remark.len) || starts_with_question_mark(remark))
        return true;
    return opening->status.value == STATUS_ACCEPTED &&
           LISTED_LENGTH(remark, opening->languages, reversals);
}

/* "Accepted (partly superseded by X)" is in force, as it says, in any language. */
static bool names_another_status(const Opening *opening, Str rest) {
    Status own = opening->status.value;
    Str phrase = own == STATUS_ACCEPTED ? partial_supersession_in(rest).phrase : (Str){0};
    if (phrase.len) {
        Span span = span_of(rest, phrase);
        return mentions(str_slice(rest, 0, span.start), own, opening->languages) ||
               mentions(str_from(rest, span.end), own, opening->languages);
    }
    bool tells_of_a_part = opening->languages != ONLY_ENGLISH && speaks_of_a_part(rest);
    return mentions(rest, own, tells_of_a_part ? ONLY_ENGLISH : opening->languages);
}

static StatusText read_rest(Opening opening, Str after) {
    StatusText *status = &opening.status;
    Str rest = without_leading_decoration(after);
    if (rest.len == 0)
        return *status;
    if (goes_on_to_a_choice(&opening, rest))
        return faulty(STATUS_UNFILLED);
    bool is_superseded = status->value == STATUS_SUPERSEDED;
    if (is_superseded ? read_successors(&opening, rest) : read_predecessors(&opening, rest))
        return *status;
    if (!(opens_tail(&opening, rest, rest.len < after.len) || changes_emphasis(after)) ||
        (is_superseded && may_be_in_force(&opening, rest)))
        return faulty(STATUS_UNKNOWN_WORD);
    if (names_another_status(&opening, rest))
        return faulty(STATUS_MIXED);
    if (takes_it_back(&opening, rest))
        return faulty(STATUS_DENIED);
    status->has_tail = true;
    status->completed = false;
    status->rest = rest;
    return *status;
}

static StatusText read_unmarked(Str text, const Settings *settings) {
    Str bare = without_decoration(text);
    Badge badge;
    if (badge_read(bare, &badge)) {
        Opening opening = read_badge(badge, settings);
        if (!opening.status.value)
            return faulty(opening.status.fault ? opening.status.fault : STATUS_UNKNOWN_WORD);
        return read_rest(opening, str_from(bare, badge.source.len));
    }
    Opening opening = read_word(bare, settings);
    Supersession phrase =
        opening.status.word.len < bare.len &&
                (!opening.status.value || opening.status.value == STATUS_SUPERSEDED)
            ? supersession_read_phrase(bare)
            : (Supersession){0};
    if (phrase.key)
        return with_supersession(
            (StatusText){STATUS_SUPERSEDED, .word = phrase.verb, .language = phrase.language},
            phrase);
    if (opening.status.word.len == 0)
        return faulty(is_placeholder(text) ? STATUS_UNFILLED : STATUS_UNKNOWN_WORD);
    return read_rest(opening, str_from(bare, opening.status.word.len));
}

/* Beside "rejected" a cross only says the same again. */
static bool is_denied_by_a_mark(Str text, StatusText status) {
    if ((status.value != STATUS_ACCEPTED && status.value != STATUS_PROPOSED) ||
        status.word.len == text.len || !str_is_slice_of(status.word, text))
        return false;
    Span word = span_of(text, status.word);
    Str after = str_from(text, word.end);
    Str beside = str_slice(after, 0, after.len - without_leading_decoration(after).len);
    Str before = str_slice(text, 0, word.start);
    return has_a_cross(before) || has_a_cross(beside) ||
           (status.value == STATUS_ACCEPTED &&
            (has_an_open_mark(before) || has_an_open_mark(beside)));
}

StatusText status_read(Str text, const Settings *settings) {
    Str current = is_letter(str_at(text, 0)) ? text : without_wrapping(without_struck_start(text));
    StatusText status = read_unmarked(current, settings);
    if (is_denied_by_a_mark(current, status))
        return faulty(STATUS_DENIED);
    if (!status.fault && current.len < text.len) { /* so that no fix drops what was passed over */
        status.has_tail = true;
        status.completed = false;
    }
    return status;
}

bool status_lists_choices(Str text, const Settings *settings) {
    size_t choices = 0;
    for (text = without_brackets(text); text.len;) {
        size_t end = str_until(text, "|/,");
        Str choice = without_decoration(str_slice(text, 0, end));
        text = str_from(text, end + 1);
        Opening opening = read_word(choice, settings);
        Str word = opening.status.word;
        Str rest = str_trim(str_from(choice, word.len));
        if (rest.len &&
            !(word.len && LISTED_LENGTH(rest, opening.languages, by) &&
              str_count_words(rest) <= 2) &&
            !str_is(rest, "\xE2\x80\xA6"))
            return false;
        choices += word.len > 0;
    }
    return choices >= FEWEST_CHOICES;
}

bool status_agrees(StatusText a, StatusText b) {
    return a.value == b.value && (a.value != STATUS_OWN || phrase_equal(a.word, b.word));
}

Str status_write(Arena *arena, const Settings *settings, StatusText status) {
    if (status.allowed)
        return settings_status_spelling(settings, status.word);
    static const char *const MODELS[] = {
        [CASE_LOWER] = "lower", [CASE_TITLE] = "Title", [CASE_UPPER] = "UPPER"};
    Str model = str_of(MODELS[settings->convention.status_case]);
    return settings_status_spelling(settings, status_in_case_of(arena, status.value, model));
}

Str status_in_case_of(Arena *arena, Status status, Str model) {
    Str name = str_of(status_name(status));
    if (!is_upper(str_at(model, 0)))
        return name;
    if (is_upper(str_last(model)))
        return str_map(arena, name, to_upper);
    char *title = arena_copy(arena, str_chars(name), name.len);
    title[0] = to_upper(title[0]);
    return (Str){title, name.len};
}
