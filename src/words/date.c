#include "words/date.h"

#include "base/buf.h"
#include "base/utf8.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { LONGEST_DATE = 64, ISO_LENGTH = sizeof "YYYY-MM-DD" - 1 };
enum { YEAR_DIGITS = 4, COMPACT_DIGITS = 8, SHORT_MONTH = 3 };

/* Those in numbers alone, and those with English months. */
#define USUAL_FORMS "Y-N-D|D-N-Y|Y-N|D. M, Y|M D, Y|Y M D|M , Y"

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

/* English names may be cut short: `Sept.` */
static size_t read_month(Str text, const Language *language, Date *date) {
    size_t length = 0;
    if (language != &ENGLISH) {
        const Term *month = lexicon_find(TERM_MONTH, text, &length);
        date->month = month ? (int)month->meaning + 1 : 0;
        return length;
    }
    Str word = str_slice(text, 0, str_skip(text, 0, is_letter));
    for (date->month = 1; word.len >= SHORT_MONTH && date->month <= MONTHS; date->month++)
        if (str_starts_fold(str_of(ENGLISH.months[date->month - 1]), word))
            return word.len + (str_at(text, word.len) == '.');
    return 0;
}

/* The length of one part of a form at the start of `text`, or NOT_FOUND. See Language.dates. */
static size_t read_part(char part, Str text, const Language *language, Date *date) {
    /* Editors turn hyphens into their typographic cousins. */
    static Pattern joint = {.source = "^(?:(?&dash)|/|\\. ?)"};
    size_t digits = str_skip(text, 0, is_digit);
    size_t length = 0;
    Match match;
    switch (part) {
    case ' ':
        length = str_skip(text, is_one_of(str_at(text, 0), "-/"), is_blank);
        return length +
               (str_starts(str_from(text, length), NO_BREAK_SPACE) ? NO_BREAK_SPACE.len : 0);
    case '.':
    case ',':
        return str_at(text, 0) == part;
    case '-':
        return pattern_find(&joint, text, &match) ? match.group[0].len : NOT_FOUND;
    case 'Y':
        date->year = (int)str_to_number(text);
        return digits == YEAR_DIGITS ? digits : NOT_FOUND;
    case 'N':
    case 'D':
        *(part == 'N' ? &date->month : &date->day) = (int)str_to_number(text);
        length = str_among(str_slice(text, digits, digits + 2), "st|nd|rd|th") ? 2 : 0;
        return digits == 1 || digits == 2 ? digits + length : NOT_FOUND;
    case 'M':
        length = read_month(text, language, date);
        return length ? length : NOT_FOUND;
    default:
        return to_lower(str_at(text, 0)) == part ? 1 : NOT_FOUND;
    }
}

static Date read_in_form(Str text, Str form, const Language *language, DateOrder order) {
    Date date = {.is_foreign = language != &ENGLISH};
    size_t at = 0;
    for (size_t i = 0; i < form.len; i++) {
        size_t length = read_part(form.data[i], str_from(text, at), language, &date);
        if (length == NOT_FOUND)
            return (Date){0};
        at += length;
    }
    date.kind = str_has_any(form, "D") ? DATE_OTHER_FORM : DATE_NO_DAY;
    date.written = str_slice(text, 0, at);
    /* `2024-03-fix` is a name, but `2024/3/5T10:00` is a day. */
    bool is_whole = is_word_boundary(text, at) || is_east_asian(utf8_last(form));
    if (str_last(form) == 'N' ? !is_whole || is_one_of(str_at(text, at), "-_")
                              : !is_whole && !is_upper(str_last(form)))
        return (Date){0};
    return str_is(form, "D-N-Y") ? settle_order(date, order) : date;
}

/* `20240703` */
static Date read_compact(Str text) {
    int number = (int)str_to_number(text);
    char next = str_at(text, COMPACT_DIGITS);
    if (!str_among(str_slice(text, 0, 2), "19|20") || is_letter(next) || is_one_of(next, "-_"))
        return (Date){0};
    return (Date){DATE_OTHER_FORM, .year = number / 10000, .month = number / 100 % 100,
                  .day = number % 100, .written = str_slice(text, 0, COMPACT_DIGITS)};
}

/* The longest in any language's forms. */
static Date read_other_form(Str text, DateOrder order) {
    Date longest = {0};
    size_t digits = str_skip(text, 0, is_digit);
    if (digits == COMPACT_DIGITS)
        return read_compact(text);
    if (!digits && !read_month(text, &ENGLISH, &longest) && !read_month(text, NULL, &longest))
        return (Date){0};
    for (size_t i = 0; i < LANGUAGE_COUNT; i++) {
        const char *all = i == LANGUAGE_ENGLISH ? USUAL_FORMS : LANGUAGES[i]->dates;
        for (Str forms = str_of(all); forms.len;) {
            Date date = read_in_form(text, str_cut(&forms, '|'), LANGUAGES[i], order);
            longest = date.written.len > longest.written.len ? date : longest;
        }
    }
    return longest;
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

static const char *ordinal_ending(int day) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    return ENDINGS[day / 10 != 1 && day % 10 < 4 ? day % 10 : 0];
}

static Str month_like(Arena *arena, int month, Str model, int model_month) {
    Str name = str_of(ENGLISH.months[month - 1]);
    if (model.len < str_of(ENGLISH.months[model_month - 1]).len)
        name = str_slice(name, 0, SHORT_MONTH);
    return text_in_case_of(arena, text_recase(arena, name, RECASE_TITLE), model);
}

/* `15.1.2024` shows that numbers are not padded, and `March 15` suggests it. */
static int width_in(Str written, bool is_numeric) {
    for (size_t at = 0; at < written.len; at++) {
        Str digits = str_slice(written, at, str_skip(written, at, is_digit));
        if (digits.len == 1 || str_at(digits, 0) == '0')
            return (int)digits.len;
        at += digits.len;
    }
    return is_numeric ? 2 : 1;
}

/* A month has a form for each grammatical case; `like` shows which is wanted. */
static Str month_in_form_of(const Language *language, const Term *like, int month) {
    Str theirs = str_of(language->months[like->meaning]);
    Str ours = str_of(language->months[month - 1]);
    Str form = str_cut(&ours, '|');
    while (!str_equal(str_cut(&theirs, '|'), like->spelling) && ours.len)
        form = str_cut(&ours, '|');
    return form;
}

/* In the language of `like`, which is a month; empty if that is a word of several which differ. */
static Str month_in_language_of(const Term *like, int month) {
    Str name = {0};
    for (LanguageSet languages = like->languages; languages;) {
        Str own = month_in_form_of(languages_take(&languages), like, month);
        if (name.len && !str_equal(name, own))
            return (Str){0};
        name = own;
    }
    return name;
}

/* Like `23 mai 2023`. Empty if the model's month is English, or its language cannot be told. */
static Str write_foreign(Arena *arena, Date date, Str model) {
    static Pattern parts = {
        .source = "^(?:\\d\\d?\\pL*(\\.? (?:\\pL\\pL )?))?(\\pL+)( (?:\\pL+ )?)\\d{4}$"};
    Match match;
    const Term *term =
        pattern_find(&parts, model, &match) ? lexicon_get(TERM_MONTH, match.group[2]) : NULL;
    Str month = term && !(term->languages & ONLY_ENGLISH) ? month_in_language_of(term, date.month)
                                                          : (Str){0};
    if (month.len == 0)
        return month;
    month = text_in_case_of(arena, text_recase(arena, month, RECASE_TITLE), match.group[2]);
    Str day = str_format(arena, "%0*d%.*s", str_at(model, 0) == '0' ? 2 : 1, date.day,
                         FMT(match.group[1]));
    return CONCAT(arena, match.group[1].len ? day : (Str){0}, month, match.group[3],
                  str_format(arena, "%04d", date.year));
}

Str date_write_like(Arena *arena, Date date, Date model) {
    Str written = model.written;
    if (!date_shows_form(model))
        return date_day(arena, date);
    Str foreign = date.is_foreign ? (Str){0} : write_foreign(arena, date, written);
    if (foreign.len)
        return foreign;
    size_t opening = str_skip(written, 0, is_digit);
    if (opening == COMPACT_DIGITS)
        return str_format(arena, "%d", date_number(date));
    bool names_month = str_has_any(str_map(arena, written, to_lower), "aeiouy");
    bool year_first = opening == YEAR_DIGITS;
    /* `2. Januar` is German, though it reads as short for January. */
    bool is_foreign = model.is_foreign || (names_month && str_at(written, opening) == '.');
    if (is_foreign && (names_month || !year_first))
        return date.is_foreign ? date.written : date_day(arena, date);
    if (!names_month && !year_first && model.day == model.month)
        return date_day(arena, date);

    bool month_is_next = !names_month && (year_first || (int)str_to_number(written) == model.month);
    int width = width_in(written, !names_month && !model.is_foreign);
    Buf out = {.arena = arena};
    for (size_t at = 0; at < written.len;) {
        Str digits = str_slice(written, at, str_skip(written, at, is_digit));
        Str word = str_slice(written, at, str_skip(written, at, is_letter));
        if (digits.len == YEAR_DIGITS) {
            buf_add(&out, str_format(arena, "%04d", date.year));
        } else if (digits.len) {
            buf_add(&out, str_format(arena, "%0*d", width, month_is_next ? date.month : date.day));
            month_is_next = !month_is_next && !names_month;
        } else if (word.len) {
            buf_add(&out, word.len < SHORT_MONTH
                              ? str_of(ordinal_ending(date.day))
                              : month_like(arena, date.month, word, model.month));
        } else {
            buf_add_char(&out, written.data[at++]);
        }
        at += digits.len + word.len;
    }
    return buf_str(&out);
}
