#include "words/date_form.h"

#include "base/buf.h"
#include "words/language.h"

enum { YEAR_DIGITS = 4, COMPACT_DIGITS = 8, SHORT_MONTH = 3 };

static const char *ordinal_ending(int day) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    return ENDINGS[day / 10 != 1 && day % 10 < 4 ? day % 10 : 0];
}

static Str month_like(Arena *arena, int month, Str model, int model_month) {
    Str name = str_of(ENGLISH.months[month - 1]);
    if (model.len < str_of(ENGLISH.months[model_month - 1]).len)
        name = str_slice(name, 0, SHORT_MONTH);
    size_t capitals = is_upper(str_last(model)) ? name.len : is_upper(str_at(model, 0));
    return CONCAT(arena, str_map(arena, str_slice(name, 0, capitals), to_upper),
                  str_from(name, capitals));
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

Str date_write_like(Arena *arena, Date date, Date model) {
    Str written = model.written;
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
