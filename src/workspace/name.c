#include "workspace/name.h"

#include "base/utf8.h"

enum { YEAR_DIGITS = 4, DATE_DIGITS = 8, LONGEST_NUMBER = 18, LONGEST_PREFIX = 48 };

static bool is_year(Str text) {
    return str_starts(text, STR("19")) || str_starts(text, STR("20"));
}

static bool is_month_and_day(Str month, Str day) {
    return str_to_number(month) - 1 < 12 && str_to_number(day) - 1 < 31;
}

/* The length of a leading 2020-09-26 or 20200926, with a time stamp's further digits; else 0. */
static size_t date_length(Str text) {
    size_t digits = str_skip(text, 0, is_digit);
    if (!is_year(text))
        return 0;
    if (digits >= DATE_DIGITS)
        return is_month_and_day(str_slice(text, 4, 6), str_slice(text, 6, 8)) ? digits : 0;
    bool split = digits == YEAR_DIGITS && is_one_of(str_at(text, 4), "-_.") &&
                 str_skip(text, 5, is_digit) == 7 && str_at(text, 7) == text.data[4] &&
                 str_skip(text, 8, is_digit) == 10;
    return split && is_month_and_day(str_from(text, 5), str_from(text, 8)) ? 10 : 0;
}

static size_t skip_gap(Str text, size_t at) {
    if (str_starts(str_from(text, at), NO_BREAK_SPACE))
        return at + NO_BREAK_SPACE.len;
    bool typographic_hyphen = str_starts(str_from(text, at), STR("\xE2\x80")) &&
                              is_one_of(str_at(text, at + 2), "\x90\x91\x92\x93");
    return typographic_hyphen ? at + 3 : str_skip_set(str_slice(text, 0, at + 2), at, "-_ #");
}

size_t number_read(Str text, Number *number) {
    Str start = str_slice(text, 0, LONGEST_PREFIX);
    size_t prefix = str_skip(start, 0, is_letter);
    while (prefix && is_one_of(str_at(start, prefix), "-_") && is_letter(str_at(start, prefix + 1)))
        prefix = str_skip(start, prefix + 1, is_letter);
    size_t first = prefix ? skip_gap(text, prefix) : 0;
    size_t end = str_skip(text, first, is_digit);
    if (end == first || end - first > LONGEST_NUMBER || date_length(str_from(text, first)))
        return 0;
    /* In ADR-2024-001 the year belongs to the prefix. */
    if (prefix && end - first == YEAR_DIGITS && is_year(str_from(text, first)) &&
        str_at(text, end) == '-' && str_skip(text, end + 1, is_digit) > end + 2) {
        prefix = end;
        first = end + 1;
        end = str_skip(text, first, is_digit);
    }
    *number = (Number){str_slice(text, 0, prefix), str_slice(text, first, end), '\0'};
    if (is_lower(str_at(text, end)) && (prefix || end - first > 1))
        number->suffix = text.data[end++];
    return is_alnum(str_at(text, end)) ? 0 : end;
}

bool number_is_padded(Number number) {
    return number.digits.len > 2 && number.digits.data[0] == '0';
}

Str name_stem(Str file_name) {
    size_t dot = str_find_last(file_name, '.');
    bool known = dot != NOT_FOUND && str_among(str_from(file_name, dot + 1), "md|mdx|markdown");
    return known ? str_slice(file_name, 0, dot) : file_name;
}

bool name_is_markdown(Str file_name) {
    return name_stem(file_name).len < file_name.len;
}

/* `use-java-8` and `S3-storage` are titles, not IDs. */
static bool is_record_number(Number number) {
    if (number.prefix.len == 0 || str_among(number.prefix, "adr|odr|ont|rfc|madr|dr|decision"))
        return true;
    bool in_capitals = !str_has_any(number.prefix, "abcdefghijklmnopqrstuvwxyz");
    bool set_apart = span_of(number.prefix, number.digits).start > number.prefix.len;
    if (in_capitals)
        return set_apart || number.digits.len > 2;
    return number_is_padded(number);
}

static bool read_dated(FileName *name) {
    Str stem = name->stem;
    size_t label = str_starts_fold(stem, STR("adr")) ? skip_gap(stem, STR("adr").len) : 0;
    size_t date = date_length(str_from(stem, label));
    if (date == 0) /* 2024-01-use-x: a year and a month */
        return is_year(stem) && str_skip(stem, 0, is_digit) == YEAR_DIGITS &&
               str_at(stem, YEAR_DIGITS) == '-' && str_skip(stem, YEAR_DIGITS + 1, is_digit) > 6;
    Str rest = str_from(stem, label + date + 1);
    Number number;
    if (str_at(stem, label + date) == '_' && is_digit(str_at(rest, 0)) &&
        number_read(rest, &number) && number.digits.len > 1) {
        name->kind = NAME_NUMBERED;
        name->number = number;
    }
    return true;
}

FileName name_read(Str file_name) {
    FileName name = {.kind = NAME_DATED, .stem = name_stem(file_name)};
    if (read_dated(&name))
        return name;
    size_t end = number_read(name.stem, &name.number);
    if (end == 0 || !is_record_number(name.number))
        return (FileName){.kind = NAME_PLAIN, .stem = name.stem};
    name.kind = NAME_NUMBERED;
    name.is_companion = str_at(name.stem, end) == '.' && is_alnum(str_at(name.stem, end + 1));
    return name;
}

bool name_is_furniture(FileName name) {
    if (name.kind == NAME_DATED ||
        (name.kind == NAME_NUMBERED && str_to_number(name.number.digits)))
        return false;
    Str stem = str_trim_set(name.stem, "_");
    Str base = str_slice(stem, 0, str_find_char(stem, '.'));
    Str title =
        name.kind == NAME_NUMBERED
            ? str_trim_set(str_from(name.stem, span_of(name.stem, name.number.digits).end), "-_ ")
            : base;
    return str_among(title, "readme|index") || str_contains_fold(stem, STR("template"));
}
