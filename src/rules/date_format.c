#include "edit/demands.h"
#include "rules/check.h"
#include "words/decoration.h"

/* Nobody has asked for a form, and most records give a month alone, or name it, as this does. */
static bool is_the_habit(const Check *check, const Record *record, Date date) {
    if (!check->settings->detected || (date.kind != DATE_NO_DAY && !date_is_in_words(date)))
        return false;
    Practice form = date.kind == DATE_NO_DAY ? PRACTICE_DATE_BY_MONTH : PRACTICE_DATE_IN_WORDS;
    return is_habit(share_with(check->snapshot, record, form));
}

static void check_record(Check *check, const Record *record) {
    static const char *const ADVICE[] = {
        [DATE_UNREADABLE] = "is not a date that adrfix can read; write YYYY-MM-DD",
        [DATE_NO_DAY] = "names no day; write YYYY-MM-DD",
        [DATE_IMPOSSIBLE] = "is no real day; write YYYY-MM-DD",
        [DATE_AMBIGUOUS] = "could be day first or month first; set `date-order` to `dmy` or `mdy`",
        [DATE_OTHER_FORM] = "holds more than a date; write YYYY-MM-DD alone",
        [DATE_ISO] = "holds more than a date; write YYYY-MM-DD alone",
    };
    const Statement *statement = demands_date(record);
    if (!statement)
        return;
    Str text = statement_text(statement);
    Date date = date_read(text, record->settings->date_order);
    if (text.len == STR("YYYY").len && str_skip(text, 0, is_digit) == text.len)
        date.kind = DATE_NO_DAY;
    bool in_body = !statement_is_key(statement);
    bool is_allowed = demands_allow_date(check->settings, statement);
    if (in_body && is_allowed && is_the_habit(check, record, date))
        return;
    bool is_unfilled = date.kind == DATE_UNREADABLE && is_placeholder(text);
    if (is_unfilled && is_allowed && record_is_template(record))
        return;
    bool says_too_much = (date.time.len || date.tail.len) && !is_allowed;
    if (!date_is_real(date) || says_too_much ||
        (!in_body && (date.tail.len || !statement_has_one_value(statement)))) {
        Spot spot = as_written(record, statement, 0);
        check_report(check, record, spot, "`%s` %s", excerpt(check, spot.value),
                     is_unfilled ? "is a template's placeholder; fill in the date, or remove it"
                                 : ADVICE[date.kind]);
        return;
    }
    if (in_body && is_allowed &&
        (date.is_foreign || settings_label_is_translated(record->settings, statement->label)))
        return; /* It is written as that language writes it. */
    Str right = in_body ? date_day(check->arena, date) : date_day_and_time(check->arena, date);
    if (in_body ? date.kind == DATE_ISO
                : statement->shape == SHAPE_SCALAR && str_equal(str_trim_end(text, "\n"), right))
        return;
    Str wrong = in_body ? date.written : str_span(record->document.text, statement->entry->value);
    Diagnostic *diagnostic =
        check_report(check, record, at_value(statement), "write the date `%s` as `%.*s`",
                     excerpt(check, wrong), FMT(right));
    check_propose(check, diagnostic, record,
                  (Edit){.kind = in_body ? EDIT_REPLACE_WORDS : EDIT_SET_VALUE,
                         .statement = statement,
                         .old_words = date.written,
                         .text = right,
                         .manner.type = VALUE_DATE});
}

const Rule rule_date_format = {
    .name = "date-format",
    .stage = STAGE_REPAIR,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "A `date` that is no real YYYY-MM-DD day",
    .why = "Other forms neither sort nor parse. A time may follow the day. The body counts only "
           "where frontmatter has no date.",
    .fix = "Rewrites a date that can mean only one day: `2024/1/2`, `3 Jul 2024`, `25.05.2020`. "
           "`03.05.2020` needs the `date-order` setting, and no day is invented for `July 2025`.",
    .example = "-date: July 3rd, 2024\n"
               "+date: 2024-07-03\n",
};
