#include "words/id.h"

#include "base/pattern.h"

enum { YEAR_DIGITS = 4, DATE_DIGITS = 8, LONGEST_NUMBER = 18, LONGEST_GAP = 16 };

static bool is_year(Str text) {
    return str_starts(text, STR("19")) || str_starts(text, STR("20"));
}

static bool is_month_and_day(Str month, Str day) {
    return str_to_number(month) - 1 < 12 && str_to_number(day) - 1 < 31;
}

size_t number_date_length(Str text) {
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

size_t number_gap_length(Str text) {
    static Pattern gap = {.source = "^" ID_GAP};
    /* Every file's name is read, and nearly all have a plain hyphen. */
    if (is_one_of(str_at(text, 0), "-_ ") && is_alnum(str_at(text, 1)))
        return 1;
    Match match;
    return !is_alnum(str_at(text, 0)) && pattern_find(&gap, str_slice(text, 0, LONGEST_GAP), &match)
               ? match.group[0].len
               : 0;
}

size_t number_read(Str text, Number *number) {
    Str start = str_slice(text, 0, LONGEST_PREFIX);
    size_t prefix = str_skip(start, 0, is_letter);
    while (prefix && is_one_of(str_at(start, prefix), "-_") && is_letter(str_at(start, prefix + 1)))
        prefix = str_skip(start, prefix + 1, is_letter);
    if (!str_has_any(str_slice(text, prefix, prefix + LONGEST_GAP + 1), "0123456789"))
        return 0;
    size_t first = prefix ? prefix + number_gap_length(str_from(text, prefix)) : 0;
    size_t end = str_skip(text, first, is_digit);
    if (end == first || end - first > LONGEST_NUMBER || number_date_length(str_from(text, first)))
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

bool number_is_evident(Number number) {
    if (number_is_padded(number) || prefix_is_general(number.prefix) ||
        str_among(number.prefix, ID_SERIES_PREFIXES))
        return true;
    if (!number.prefix.len || str_has_any(number.prefix, "abcdefghijklmnopqrstuvwxyz"))
        return false;
    bool is_set_apart = span_of(number.prefix, number.digits).start > number.prefix.len;
    return is_set_apart || number.digits.len > 2;
}

bool prefix_is_usual(Str prefix) {
    return str_equal_fold(prefix, STR(USUAL_PREFIX));
}

bool prefix_is_general(Str prefix) {
    return str_among(prefix, ID_GENERAL_PREFIXES);
}

bool label_is_for_id(Str label) {
    static Pattern for_id = {.source = "(?i)^(?:adr|(?:(?:adr|decision|record)[-_ ]?)?"
                                       "(?:id|number|no\\.?)|(?:adr|decision|record) ?#)$"};
    return pattern_find(&for_id, label, NULL);
}

bool label_is_for_position(Str label) {
    return str_among(label, "nav_order|order|weight|position|sidebar_position");
}

bool label_is_for_hiding(Str label) {
    return str_among(label, "draft|hidden|nav_exclude|published|toc_hide|unlisted");
}
