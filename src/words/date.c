#include "words/date.h"

#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_DATE = 64, ISO_LENGTH = sizeof "YYYY-MM-DD" - 1 };

/* Editors turn hyphens into their typographic cousins. */
#define GAP "(?:[-/\\x{2010}-\\x{2013}]|\\. ?)"
#define BREAK "(?:[-/]|\\h+)"
#define DAY "(\\d\\d?)(?:st|nd|rd|th)?"
#define MONTH "([a-z]{3,9})\\.?"
#define YEAR "(\\d{4})(?!\\d)"

typedef struct {
    Pattern pattern;
    int year; /* the groups; a day of 0 is missing */
    int month;
    int day;
    bool either_order;
} DateForm;

static DateForm FORMS[] = {
    {{.source = "^(\\d{4})" GAP "(\\d\\d?)" GAP "(\\d\\d?)(?!\\d)"}, 1, 2, 3, false},
    {{.source = "^(\\d\\d?)" GAP "(\\d\\d?)" GAP YEAR}, 3, 2, 1, true},
    {{.source = "(?i)^" DAY "\\.?" BREAK MONTH ",?" BREAK YEAR}, 3, 2, 1, false},
    {{.source = "(?i)^" MONTH "\\h+" DAY "(?:,\\h*|\\h+)" YEAR}, 3, 1, 2, false},
    {{.source = "(?i)^(\\d{4})" BREAK MONTH BREAK "(\\d\\d?)(?!\\d)"}, 1, 2, 3, false},
    {{.source = "^((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?![\\w-])"}, 1, 2, 3, false},
    {{.source = "(?i)^" MONTH "(?:\\h*,)?\\h+" YEAR}, 2, 1, 0, false},
    {{.source = "^(\\d{4})" GAP "(\\d\\d?)(?![\\w-])"}, 1, 2, 0, false},
};

static int month_number(Str month) {
    if (is_digit(str_at(month, 0)))
        return (int)str_to_number(month);
    for (int i = 0; i < MONTHS; i++)
        if (str_starts_fold(str_of(ENGLISH.months[i]), month))
            return i + 1;
    return -1;
}

static bool is_a_day(Date date) {
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = date.year % 4 == 0 && (date.year % 100 != 0 || date.year % 400 == 0);
    return date.year > 0 && date.month >= 1 && date.month <= MONTHS && date.day >= 1 &&
           date.day <= DAYS[date.month - 1] + (date.month == 2 && leap);
}

static Date settle_order(Date day_first, DateOrder order) {
    Date month_first = day_first;
    month_first.month = day_first.day;
    month_first.day = day_first.month;
    if (is_a_day(day_first) != is_a_day(month_first)) {
        day_first.shown_order = ORDER_DMY;
        month_first.shown_order = ORDER_MDY;
        return is_a_day(day_first) ? day_first : month_first;
    }
    if (is_a_day(day_first) && day_first.day != day_first.month && order == ORDER_UNKNOWN)
        day_first.kind = DATE_AMBIGUOUS;
    return order == ORDER_MDY ? month_first : day_first;
}

/* The length of one part of a language's form at the start of `text`, or 0. */
static size_t read_part(char part, Str text, Date *date) {
    size_t length = str_skip(text, 0, is_digit);
    if (part == 'M') {
        const Term *month = lexicon_find(TERM_MONTH, text, &length);
        date->month = month ? (int)month->meaning + 1 : 0;
        return length;
    }
    if (part == 'Y' ? length != 4 : length > 2)
        return 0;
    *(part == 'Y'   ? &date->year
      : part == 'N' ? &date->month
                    : &date->day) = (int)str_to_number(text);
    return length;
}

static Date read_in_form(Str text, Str form) {
    Date date = {.kind = str_has_any(form, "D") ? DATE_OTHER_FORM : DATE_NO_DAY,
                 .is_foreign = true};
    size_t at = 0;
    for (size_t i = 0; i < form.len; i++) {
        char part = form.data[i];
        if (part == ' ') {
            at = str_skip(text, at, is_blank);
            at += str_starts(str_from(text, at), NO_BREAK_SPACE) ? NO_BREAK_SPACE.len : 0;
            continue;
        }
        size_t length = is_upper(part) ? read_part(part, str_from(text, at), &date)
                                       : to_lower(str_at(text, at)) == part;
        if (length == 0)
            return (Date){0};
        at += length;
    }
    date.written = str_slice(text, 0, at);
    return is_east_asian(utf8_last(form)) || is_word_boundary(text, at) ? date : (Date){0};
}

static Date read_foreign_form(Str text) {
    Date longest = {0};
    size_t length = 0;
    if (!is_digit(str_at(text, 0)) && !lexicon_find(TERM_MONTH, text, &length))
        return longest;
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        for (Str forms = str_of(LANGUAGES[i]->dates); forms.len;) {
            Date date = read_in_form(text, str_cut(&forms, '|'));
            longest = date.written.len > longest.written.len ? date : longest;
        }
    }
    return longest;
}

/* The commonest text here is "by ADR-7", after a status. */
static bool may_open_a_date(Str text) {
    size_t length = 0;
    return str_skip(text, 0, is_letter) != 2 || lexicon_find(TERM_MONTH, text, &length);
}

static Date read_other_form(Str text, DateOrder order) {
    Date date = {0};
    if (!str_has_any(text, "0123456789") || !may_open_a_date(text))
        return date;
    EACH_IN (DateForm, form, FORMS) {
        Match match;
        if (!pattern_find(&form->pattern, text, &match) ||
            month_number(match.group[form->month]) < 0)
            continue;
        date.kind = form->day ? DATE_OTHER_FORM : DATE_NO_DAY;
        date.written = match.group[0];
        date.year = (int)str_to_number(match.group[form->year]);
        date.month = month_number(match.group[form->month]);
        date.day = form->day ? (int)str_to_number(match.group[form->day]) : 0;
        return form->either_order ? settle_order(date, order) : date;
    }
    return read_foreign_form(text);
}

static bool starts_as_iso(Str text) {
    return str_skip(text, 0, is_digit) == 4 && str_at(text, 4) == '-' &&
           str_skip(text, 5, is_digit) == 7 && str_at(text, 7) == '-' &&
           str_skip(text, 8, is_digit) == ISO_LENGTH;
}

Date date_read(Str text, DateOrder order) {
    static Pattern time = {.source =
                               "(?i)^(?:t| +)(?:[01]?\\d|2[0-4]):[0-5]\\d(?::[0-6]\\d(?:\\.\\d+)?)?"
                               "(?: ?(?:z|utc|[-+]\\d\\d?(?::?\\d\\d)?))?(?!\\w| ?[ap]m\\b)"};
    text = without_decoration(text);
    Date date = {.kind = DATE_ISO};
    if (starts_as_iso(text)) {
        date.written = str_slice(text, 0, ISO_LENGTH);
        date.year = (int)str_to_number(text);
        date.month = (int)str_to_number(str_from(text, 5));
        date.day = (int)str_to_number(str_from(text, 8));
    } else {
        date = read_other_form(str_slice(text, 0, LONGEST_DATE), order);
    }
    if (date_is_real(date) && !is_a_day(date))
        date.kind = DATE_IMPOSSIBLE;
    Str rest = str_from(text, date.written.len);
    Match match;
    if (date.written.len && rest.len &&
        pattern_find(&time, str_slice(rest, 0, LONGEST_DATE), &match))
        date.time = match.group[0];
    date.tail = str_trim(str_from(rest, date.time.len));
    return date;
}

Date date_find(Str text, size_t reach, DateOrder order) {
    for (size_t at = 0; at < text.len && at < reach; at++) {
        char before = str_at(text, at - 1);
        if (!is_alnum(text.data[at]) || is_alnum(before) || is_one_of(before, "-/"))
            continue;
        Date date = date_read(str_slice(text, at, at + LONGEST_DATE), order);
        if (date.kind != DATE_UNREADABLE)
            return date;
    }
    return (Date){0};
}

bool date_is_portable(Date date) {
    static Pattern time = {.source = "^T\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?(?:Z|[-+]\\d\\d:\\d\\d)$"};
    return date.time.len == 0 || (date.kind == DATE_ISO && pattern_find(&time, date.time, NULL));
}

int date_number(Date date) {
    return date_is_real(date) ? (date.year * 100 + date.month) * 100 + date.day : 0;
}

Str date_day(Arena *arena, Date date) {
    return str_format(arena, "%04d-%02d-%02d", date.year, date.month, date.day);
}

Str date_day_and_time(Arena *arena, Date date) {
    Str day = date.kind == DATE_ISO ? date.written : date_day(arena, date);
    return date.time.len ? str_format(arena, "%.*s%.*s", FMT(day), FMT(date.time)) : day;
}

bool date_is_in_words(Date date) {
    return date.kind == DATE_OTHER_FORM &&
           str_skip_set(date.written, 0, "0123456789-/. ") < date.written.len;
}
