#include "status/status.h"

#include "base/utf8.h"
#include "markdown/link.h"
#include "status/supersession.h"
#include "words/date.h"
#include "words/decoration.h"

enum { FEWEST_CHOICES = 3, LONGEST_REMARK = 2048 };

#define STRIKE STR("~~")

/* The status word that a text starts with. */
typedef struct {
    StatusText status;
    LanguageSet languages; /* in which the text may go on: the word's own, and English */
    bool two_way;
    bool everyday;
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
                     TERM_IS(term, two_way),
                     TERM_IS(term, everyday)};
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

bool status_is_mentioned(Str text, Status except) {
    for (size_t at = 0; at < text.len; at++) {
        size_t length = 0;
        const Term *term = is_word_boundary(text, at)
                               ? lexicon_find(TERM_STATUS, str_from(text, at), &length)
                               : NULL;
        if (term && term->meaning != except && !TERM_IS(term, everyday))
            return true;
    }
    return false;
}

static StatusText faulty(StatusFault fault) {
    return (StatusText){.fault = fault};
}

static StatusText with_supersession(StatusText status, Supersession supersession) {
    status.relation = supersession.key;
    status.rest = supersession.references;
    status.has_tail |= supersession.is_dated;
    return status;
}

/* The status may go on in the record's own language: "Superseded durch X", "superseded — заменено
 * X". 0 unless a reference follows. */
static size_t foreign_lead_length(Str rest) {
    static Pattern lead = WORDS("^(?:(?!(?&two_way))(?&superseded)(?: (?&by))?|(?&by))");
    Match match;
    size_t length = pattern_find(&lead, rest, &match) ? match.group[0].len : 0;
    return length && opens_with_reference(after_word(rest, length)) ? length : 0;
}

/* "by X", "X", "→ X", "on DATE by X", or a whole phrase, as in "置き換え済み（X により置き換え）"
 */
static bool read_successors(Opening *opening, Str rest) {
    static Pattern arrow = {.source = "^(?&arrow)"};
    StatusText *status = &opening->status;
    opening->two_way = opening->two_way && !pattern_find(&arrow, rest, NULL); /* it shows the way */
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
    if (!by && !opening->two_way)
        by = foreign_lead_length(rest);
    if (!by && (opening->two_way || !opens_with_reference(rest)))
        return false;
    status->relation = KEY_SUPERSEDED_BY;
    status->rest = after_word(rest, by);
    return true;
}

/* "; supersedes X" or "(supersedes X)". After an English status, another language's words are only
 * a remark. */
static bool read_predecessors(Opening *opening, Str rest) {
    rest = inside_remark(rest);
    rest = after_word(rest, LISTED_LENGTH(rest, opening->languages, conjunction));
    Supersession found = supersession_read_forward(rest);
    if (!found.key || str_contains_fold(rest, str_of(status_name(STATUS_SUPERSEDED))) ||
        (key_read(found.verb) == KEY_OTHER &&
         (opening->languages == ONLY_ENGLISH ||
          status_is_mentioned(found.references, opening->status.value))))
        return false;
    opening->status = with_supersession(opening->status, found);
    return true;
}

static bool opens_with_date(Str text) {
    text = after_word(text, LISTED_LENGTH(text, ANY_LANGUAGE, on));
    return date_read(without_leading_punctuation(text), ORDER_DMY).kind != DATE_UNREADABLE;
}

/* Whether what follows a status word leaves it a word of its own, and no adjective or verb. */
static bool is_set_off(Str rest, LanguageSet languages) {
    return !rest.len || starts_with_punctuation(rest) || is_digit(str_at(rest, 0)) ||
           LISTED_LENGTH(rest, languages, on) || LISTED_LENGTH(rest, languages, by) ||
           LISTED_LENGTH(rest, languages, conjunction) || LISTED_LENGTH(rest, languages, tails) ||
           opens_with_date(rest);
}

/* Past a date, and words such as "but this ADR was later". */
static Str without_lead_in(Str clause) {
    for (size_t length = 1; length; clause = str_from(clause, length)) {
        clause = without_leading_decoration(without_leading_punctuation(clause));
        length = LISTED_LENGTH(clause, ANY_LANGUAGE, this);
        length = length ? length : LISTED_LENGTH(clause, ANY_LANGUAGE, auxiliaries);
        length = length ? length : LISTED_LENGTH(clause, ANY_LANGUAGE, conjunction);
        length = length ? length : LISTED_LENGTH(clause, ANY_LANGUAGE, on);
        length = length ? length : date_read(clause, ORDER_DMY).written.len;
    }
    return clause;
}

/* "Superseded in part", "Superseded for new services" */
static bool limits_supersession(Str rest) {
    return speaks_of_a_part(rest) || LISTED_LENGTH(rest, ANY_LANGUAGE, purpose);
}

/* The status that a clause gives to the whole record, which "rejected options are below" and
 * "superseded by X for the cache" do not. `*rest` is what follows its word. */
static Status status_of_clause(Str clause, const Settings *settings, Str *rest) {
    Opening opening = read_word(clause, settings);
    *rest = without_leading_decoration(str_from(clause, opening.status.word.len));
    static Pattern by_subject = WORDS("^" NAMED_RECORD " (?&superseding) (?&this)(?![ '’]?\\pL)");
    if (opens_with_reference(clause) && pattern_find(&by_subject, clause, NULL))
        return STATUS_SUPERSEDED;
    if (supersession_read_phrase(clause).key)
        return limits_supersession(clause) ? STATUS_NONE : STATUS_SUPERSEDED;
    bool stands_alone = (!opening.everyday || !rest->len) && !opening.two_way &&
                        is_set_off(*rest, opening.languages);
    if (opening.status.value != STATUS_SUPERSEDED)
        return stands_alone ? opening.status.value : STATUS_NONE;
    bool names_them = read_successors(&opening, *rest);
    Str scope = names_them ? opening.status.rest : *rest;
    scope = without_leading_decoration(str_from(scope, references_length(scope)));
    bool is_limited = limits_supersession(scope) || speaks_of_a_limit(scope, (Str){0});
    return (names_them || stands_alone) && !is_limited ? STATUS_SUPERSEDED : STATUS_NONE;
}

/* What one clause of the remark makes of the status; zeroed if it leaves it as it is. */
static StatusText overruled(StatusText own, Str clause, bool follows_arrow,
                            const Settings *settings) {
    clause = without_lead_in(clause);
    size_t reversal = LISTED_LENGTH(clause, ANY_LANGUAGE, reversals);
    if (reversal && !status_is_retired(own.value) &&
        own.value != STATUS_OWN && /* not "abandoned the old plan" */
        !LISTED_LENGTH(after_word(clause, reversal), ANY_LANGUAGE, articles))
        return faulty(STATUS_DENIED);
    Str rest;
    Status later = status_of_clause(clause, settings, &rest);
    if (follows_arrow && !later && own.value == STATUS_PROPOSED && str_count_words(own.rest) <= 2)
        return faulty(STATUS_UNKNOWN_WORD); /* "Proposed → Parked" */
    /* "Deprecated. Superseded by X" */
    if (later == STATUS_SUPERSEDED && status_is_retired(own.value) && own.value != later) {
        StatusText successors = status_read(clause, settings);
        own.relation = successors.relation;
        own.rest = own.relation ? successors.rest : own.rest;
        return own;
    }
    if (status_age(later) <= status_age(own.value) ||
        (own.value == STATUS_OWN && later != STATUS_SUPERSEDED))
        return (StatusText){0};
    /* A history on one line: "Proposed → Accepted", "Proposed on DATE, accepted on DATE". */
    bool is_plain = !rest.len || opens_with_date(rest) || later == STATUS_SUPERSEDED;
    if (follows_arrow ? is_plain : later == STATUS_ACCEPTED && opens_with_date(rest)) {
        StatusText latest = status_read(clause, settings);
        latest.has_tail = true;
        return latest;
    }
    return status_is_retired(later) ? faulty(STATUS_MIXED) : (StatusText){0};
}

static StatusText read_remark(StatusText own, const Settings *settings) {
    /* What directly follows a record's name is about that record. */
    static Pattern boundary = {.source = NAMED_RECORD
                               "(?&emphasis)*,? ?\\(?(*SKIP)(*FAIL)|((?&arrow))|[,;(|，；（。]|"
                               "\\.(?&emphasis)*\\s|\\s-+\\s|(?&long_dash)"};
    Str clause = str_slice(own.rest, 0, LONGEST_REMARK);
    Str bare = without_decoration(inside_remark(clause));
    if (IS_LISTED(bare, denials) || starts_with_question_mark(bare))
        return faulty(STATUS_DENIED);
    /* After "Proposed, except X", an acceptance is that of X, up to a semicolon. */
    for (bool follows_arrow = false, is_limited = false;;) {
        Match match;
        bool goes_on = pattern_find(&boundary, clause, &match);
        Span end = goes_on ? span_of(clause, match.group[0]) : (Span){clause.len, clause.len};
        StatusText later =
            end.start ? overruled(own, clause, follows_arrow, settings) : (StatusText){0};
        if (later.fault || (later.value && !(is_limited && later.value == STATUS_ACCEPTED)))
            return later;
        is_limited |= LISTED_LENGTH(without_lead_in(clause), ANY_LANGUAGE, limits) > 0;
        if (!goes_on)
            return own;
        follows_arrow = match.group[1].len;
        is_limited &= !str_is(match.group[0], ";");
        clause = str_trim(str_from(clause, end.end));
    }
}

/* `proposed | accepted`, but not "已接受 / Accepted". */
static bool goes_on_to_a_choice(const Opening *opening, Str rest) {
    size_t length =
        is_one_of(str_at(rest, 0), "|/") ? 1 : LISTED_LENGTH(rest, opening->languages, disjunction);
    const Term *next = length ? lexicon_find(TERM_STATUS, after_word(rest, length), &length) : NULL;
    return next && next->meaning != opening->status.value;
}

static StatusText read_rest(Opening opening, Str after, const Settings *settings) {
    StatusText *status = &opening.status;
    Str rest = without_leading_decoration(after);
    if (rest.len == 0)
        return *status;
    if (goes_on_to_a_choice(&opening, rest))
        return faulty(STATUS_UNFILLED);
    bool is_superseded = status->value == STATUS_SUPERSEDED;
    if (is_superseded ? read_successors(&opening, rest) : read_predecessors(&opening, rest))
        return *status;
    if (is_superseded && limits_supersession(rest))
        return (StatusText){.fault = STATUS_UNKNOWN_WORD, .is_partial = true};
    status->runs_on = !is_set_off(rest, opening.languages);
    bool is_compound = is_one_of(str_at(after, 0), "-'") && is_letter(str_at(after, 1));
    /* "Ersetzt: X" goes either way. */
    bool is_two_way =
        opening.two_way && (status->runs_on || without_leading_colon(rest).len < rest.len ||
                            opens_with_reference(without_leading_punctuation(rest)));
    if (is_compound || is_two_way || starts_with_question_mark(rest) ||
        (status->runs_on && opening.everyday))
        return faulty(STATUS_UNKNOWN_WORD);
    status->has_tail = true;
    status->completed = false;
    status->rest = rest;
    return read_remark(*status, settings);
}

static StatusText read_unmarked(Str text, const Settings *settings) {
    Str bare = without_decoration(text);
    Badge badge;
    if (badge_read(bare, &badge)) {
        Opening opening = read_badge(badge, settings);
        if (!opening.status.value)
            return faulty(opening.status.fault ? opening.status.fault : STATUS_UNKNOWN_WORD);
        return read_rest(opening, str_from(bare, badge.source.len), settings);
    }
    Opening opening = read_word(bare, settings);
    bool may_be_phrase = opening.status.word.len < bare.len &&
                         (!opening.status.value || opening.status.value == STATUS_SUPERSEDED);
    Supersession phrase = may_be_phrase ? supersession_read_phrase(bare) : (Supersession){0};
    if (phrase.key)
        return with_supersession(
            (StatusText){STATUS_SUPERSEDED, .word = phrase.verb, .language = phrase.language},
            phrase);
    if (opening.status.word.len)
        return read_rest(opening, str_from(bare, opening.status.word.len), settings);
    return (StatusText){.fault = is_placeholder(text) ? STATUS_UNFILLED : STATUS_UNKNOWN_WORD,
                        .is_partial = partial_supersession(bare) == KEY_SUPERSEDED_BY};
}

/* A cross; or beside "accepted", an empty box or a question mark. */
static bool denies(Str decoration, Status status) {
    static Pattern cross = {
        .source = "[❌❎✖✗✘🚫⛔🛑👎]|:(?:x|heavy_multiplication_x|"
                  "negative_squared_cross_mark|no_entry|no_entry_sign|stop_sign|thumbsdown):"};
    static Pattern open = {.source = "[☐⬜🔲❓❔]|:(?:white_large_square|(?:grey_)?question):"};
    return str_trim_set(decoration, " *_`.").len &&
           (pattern_find(&cross, decoration, NULL) ||
            (status == STATUS_ACCEPTED && pattern_find(&open, decoration, NULL)));
}

/* Beside "rejected" a cross only says the same again. */
static bool is_denied_by_a_mark(Str text, StatusText status) {
    if ((status.value != STATUS_ACCEPTED && status.value != STATUS_PROPOSED) ||
        status.word.len == text.len || !str_is_slice_of(status.word, text))
        return false;
    Span word = span_of(text, status.word);
    Str after = str_from(text, word.end);
    return denies(str_slice(text, 0, word.start), status.value) ||
           denies(str_slice(after, 0, after.len - without_leading_decoration(after).len),
                  status.value);
}

static StatusText read_marked(Str text, const Settings *settings) {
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

StatusText status_read(Str text, const Settings *settings) {
    StatusText status = read_marked(text, settings);
    return status.runs_on ? faulty(STATUS_UNKNOWN_WORD) : status;
}

StatusText status_read_first_word(Str text, const Settings *settings) {
    StatusText status = read_marked(text, settings);
    if (status.fault != STATUS_UNKNOWN_WORD ||
        !LISTED_LENGTH(without_leading_decoration(text), ANY_LANGUAGE, this))
        return status;
    StatusText sentence = status_read(without_lead_in(text), settings); /* "This ADR is accepted" */
    sentence.has_tail = sentence.runs_on = true;
    sentence.completed = false;
    return sentence.value ? sentence : status;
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
    static const Recasing CASES[] = {
        [CASE_LOWER] = RECASE_LOWER, [CASE_TITLE] = RECASE_TITLE, [CASE_UPPER] = RECASE_UPPER};
    Str name = text_recase(arena, str_of(status_name(status.value)),
                           CASES[settings->convention.status_case]);
    return settings_status_spelling(settings, status.allowed ? status.word : name);
}

/* Marks around a status that are more than decoration: they strike it, tick it or draw it. */

Str without_struck_start(Str text) {
    for (;;) {
        Str start = without_leading_decoration(text);
        size_t close =
            str_starts(start, STRIKE) ? str_find(str_from(start, STRIKE.len), STRIKE) : NOT_FOUND;
        if (close == NOT_FOUND)
            return text;
        text = str_from(start, close + 2 * STRIKE.len);
        text = str_from(text, str_skip_set(text, 0, " *_"));
        if (str_starts(text, STR("->")) || str_starts(text, STR("→")))
            text = str_from(text, text.data[0] == '-' ? STR("->").len : STR("→").len);
    }
}

bool is_ticked(Str text) {
    return str_starts_fold(text, STR("[x] "));
}

Str without_wrapping(Str text) {
    /* A style could strike the text out. */
    static Pattern element = {
        .source = "(?i)^<(b|strong|em|i|span|font|mark|kbd)\\b(?![^<>]*line-through)[^<>]*>"
                  "([^<>]+)</\\1>$"};
    Match match;
    if (is_ticked(text))
        return str_from(text, STR("[x] ").len);
    if (text.len > 2 && str_at(text, 0) == '"' &&
        str_find_char(str_from(text, 1), '"') == text.len - 2)
        return str_slice(text, 1, text.len - 1);
    return str_at(text, 0) == '<' && pattern_find(&element, text, &match) ? match.group[2] : text;
}

bool badge_read(Str text, Badge *badge) {
    /* `/badge/LABEL-MESSAGE-COLOUR`, where the label is optional and `--` is a hyphen; or
     * `/badge/LABEL/MESSAGE/COLOUR`. */
    static Pattern drawn = {.source = "/badge/(?|(?:(?:[^-/?]|--)*+-)?((?:[^-/?]|--)++)-[^-/?]++|"
                                      "[^/?]++/([^/?]++)/[^/?.]++/?)(?:\\?|$)"};
    static Pattern component = {.source =
                                    "^<([\\w-]+) [\\w-]+=([\"'])([^\"'<>]+)\\2 ?(?:/>|></\\1>)"};
    bool is_linked = str_starts(text, STR("[!["));
    Link outer;
    Link image;
    Match match;
    /* `<a id="x"></a>` is an anchor; a component has a hyphen or a capital in its name. */
    if (str_at(text, 0) == '<' && pattern_find(&component, text, &match) &&
        (str_has_any(match.group[1], "-") || is_upper(str_at(match.group[1], 0)))) {
        *badge = (Badge){match.group[0], .message = match.group[3], .says_more = true};
        return true;
    }
    if (!str_starts(str_from(text, is_linked), STR("![")) ||
        !link_read(text, (LinkList){0}, &outer) ||
        !link_read(str_from(text, is_linked), (LinkList){0}, &image))
        return false;
    *badge = (Badge){outer.source, image.text,
                     pattern_find(&drawn, image.target, &match) ? match.group[1] : (Str){0},
                     is_linked || image.kind != LINK_INLINE};
    return true;
}
