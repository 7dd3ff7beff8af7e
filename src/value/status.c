#include "value/status.h"

#include "base/utf8.h"
#include "markdown/link.h"
#include "value/date.h"
#include "value/decoration.h"
#include "value/naming.h"

enum { FEWEST_CHOICES = 3 };

typedef struct {
    const char *phrase;
    Status value;
    bool completed;
    bool misspelt;
} Word;

static const Word WORDS[] = {
    {"accepted", .value = STATUS_ACCEPTED},
    {"proposed", .value = STATUS_PROPOSED},
    {"superseded", .value = STATUS_SUPERSEDED},
    {"rejected", .value = STATUS_REJECTED},
    {"deprecated", .value = STATUS_DEPRECATED},
    {"approved", .value = STATUS_ACCEPTED},
    {"adopted", .value = STATUS_ACCEPTED},
    {"implemented", STATUS_ACCEPTED, .completed = true},
    {"done", STATUS_ACCEPTED, .completed = true},
    {"completed", STATUS_ACCEPTED, .completed = true},
    {"draft", .value = STATUS_PROPOSED},
    {"wip", .value = STATUS_PROPOSED},
    {"pending", .value = STATUS_PROPOSED},
    {"in review", .value = STATUS_PROPOSED},
    {"under review", .value = STATUS_PROPOSED},
    {"declined", .value = STATUS_REJECTED},
    {"obsolete", .value = STATUS_DEPRECATED},
    {"depricated", STATUS_DEPRECATED, .misspelt = true},
    {"replaced", .value = STATUS_SUPERSEDED},
    {"superceded", STATUS_SUPERSEDED, .misspelt = true},
    {"superseeded", STATUS_SUPERSEDED, .misspelt = true},
};

/* The length of `phrase` as whole words at the start of `text`, or 0. */
static size_t words_length(Str text, Str phrase) {
    size_t length = phrase_length(text, phrase);
    return is_alnum(str_at(text, length)) ? 0 : length;
}

static bool take_word(Str *text, Str word) {
    size_t length = words_length(*text, word);
    if (length)
        *text = without_leading_decoration(str_from(*text, str_skip_set(*text, length, ": ")));
    return length > 0;
}

static const Word *find_word(Str text, size_t *length) {
    EACH_IN (const Word, word, WORDS) {
        if (word->phrase[0] != to_lower(str_at(text, 0)))
            continue;
        *length = words_length(text, str_of(word->phrase));
        if (*length)
            return word;
    }
    *length = 0;
    return NULL;
}

/* The longest phrase wins; among equals, the settings' own. */
static StatusText read_word(Str text, const Settings *settings) {
    size_t length = 0;
    const Word *word = find_word(text, &length);
    StatusText status = {0};
    if (word)
        status = (StatusText){.value = word->value,
                              .completed = word->completed,
                              .misspelt = word->misspelt,
                              .language = &ENGLISH};
    EACH (const StatusAlias, alias, settings->status_aliases) {
        size_t own = words_length(text, alias->word);
        if (own && own >= length) {
            status = (StatusText){.value = alias->status};
            length = own;
        }
    }
    EACH (const Str, allowed, settings->statuses) {
        size_t own = words_length(text, *allowed);
        if (own && own >= length && status_named(*allowed) == STATUS_NONE) {
            status =
                (StatusText){.value = own == length ? status.value : STATUS_OWN, .allowed = true};
            length = own;
        }
    }
    status.word = str_slice(text, 0, length);
    return status;
}

bool status_is_mentioned(Str text, Status except) {
    for (size_t at = 0; at < text.len; at++) {
        if (!is_letter(text.data[at]) || (at && is_letter(text.data[at - 1])))
            continue;
        Str rest = str_from(text, at);
        size_t length = 0;
        const Word *word = find_word(rest, &length);
        if ((word && word->value != except) || str_starts_fold(rest, STR("supersed")) ||
            str_starts_fold(rest, STR("superced")) || str_starts_fold(rest, STR("superseed")))
            return true;
    }
    return false;
}

static Str inside_remark(Str rest) {
    rest = str_trim(rest);
    size_t open = str_until(rest, "([");
    bool wrapped =
        open <= 1 && str_at(rest, open) == '(' && bracket_end(rest, open) == rest.len - 1;
    return without_leading_punctuation(str_slice(rest, 0, rest.len - (wrapped ? 1 : 0)));
}

/* "by X", "X", or "on DATE by X" */
static bool read_successors(StatusText *status, Str rest) {
    rest = inside_remark(rest);
    Str dated = rest;
    take_word(&dated, STR("on"));
    Date date = date_read(dated, ORDER_DMY);
    Str after_date = without_leading_punctuation(str_trim_set(date.tail, ")"));
    if (date.kind != DATE_UNREADABLE && words_length(after_date, STR("by"))) {
        status->has_tail = true;
        rest = str_from(rest, span_of(rest, after_date).start);
    }
    if (!take_word(&rest, STR("by")) && !opens_with_reference(rest))
        return false;
    status->relation = KEY_SUPERSEDED_BY;
    status->rest = rest;
    return true;
}

/* "; supersedes X" or "(supersedes X)" */
static bool read_predecessors(StatusText *status, Str rest) {
    rest = inside_remark(rest);
    take_word(&rest, STR("and"));
    size_t length = 0;
    if (key_read_start(rest, &length) != KEY_SUPERSEDES || is_alnum(str_at(rest, length)) ||
        str_contains_fold(rest, STR("superseded")))
        return false;
    status->relation = KEY_SUPERSEDES;
    status->rest = str_from(rest, str_skip_set(rest, length, ":* "));
    return true;
}

static bool opens_tail(Str rest, bool spaced) {
    if (!spaced && is_one_of(str_at(rest, 0), "-'") && is_letter(str_at(rest, 1)))
        return false; /* accepted-with-changes */
    if (str_at(rest, 0) == '?')
        return false;
    return starts_with_punctuation(rest) || words_length(rest, STR("on")) ||
           words_length(rest, STR("in")) || is_digit(str_at(rest, 0)) ||
           date_read(rest, ORDER_DMY).kind != DATE_UNREADABLE;
}

static StatusText faulty(StatusFault fault) {
    return (StatusText){.fault = fault};
}

static bool goes_on_to_a_choice(Str rest) {
    size_t length = 0;
    return is_one_of(str_at(rest, 0), "|/") &&
           find_word(without_leading_decoration(str_from(rest, 1)), &length);
}

StatusText status_read(Str text, const Settings *settings) {
    StatusText status = read_word(without_decoration(text), settings);
    if (status.word.len == 0)
        return faulty(is_placeholder(text) ? STATUS_UNFILLED : STATUS_UNKNOWN_WORD);
    text = without_decoration(text);
    Str after = str_from(text, status.word.len);
    Str rest = without_leading_decoration(after);
    if (rest.len == 0)
        return status;
    if (goes_on_to_a_choice(rest))
        return faulty(STATUS_UNFILLED);
    if (status.value == STATUS_SUPERSEDED ? read_successors(&status, rest)
                                          : read_predecessors(&status, rest))
        return status;
    if (!opens_tail(rest, rest.len < after.len) ||
        (status.value == STATUS_SUPERSEDED && speaks_of_a_part(rest)))
        return faulty(STATUS_UNKNOWN_WORD);
    if (status_is_mentioned(rest, status.value))
        return faulty(STATUS_MIXED);
    status.has_tail = true;
    status.completed = false;
    status.rest = rest;
    return status;
}

bool status_lists_choices(Str text, const Settings *settings) {
    size_t choices = 0;
    for (text = without_brackets(text); text.len;) {
        size_t end = str_until(text, "|/,");
        Str choice = without_decoration(str_slice(text, 0, end));
        text = str_from(text, end + 1);
        Str word = read_word(choice, settings).word;
        Str rest = str_trim(str_from(choice, word.len));
        if (rest.len &&
            !(word.len && words_length(rest, STR("by")) && str_count_words(rest) <= 2) &&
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
        return status.word;
    bool title = settings->convention.status_case == CASE_TITLE;
    return status_in_case_of(arena, status.value, title ? STR("Title") : STR("lower"));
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
