#include "edit/demands.h"
#include "rules/check.h"
#include "words/decoration.h"

/* A day in another form is a slip only where YYYY-MM-DD is the habit, and few write anything else.
 */
static bool breaks_no_habit(const Check *check, const Record *record) {
    return snapshot_has_own_ways(check->snapshot) &&
           (habit_of(check->snapshot, record, PRACTICE_DATE_FORM).way != WAY_ISO ||
            habit_of(check->snapshot, record, PRACTICE_OTHER_DATE_FORM).way);
}

/* With no settings, that adrfix cannot rewrite a date is no fault if that is the habit; nor in a
 * body if it says all that its author knew: `May 2025`, `Q3 2024`, `when we have decided`. A slip
 * in a day's digits, as in `2024-1o-03`, does not look so. A placeholder is due once it is settled.
 */
static bool is_meant_so(const Check *check, const Record *record, const Statement *statement,
                        Date date) {
    Str text = statement_text(statement);
    if (!settings_let_habits_stand(check->settings) ||
        date_find(text, text.len, ORDER_DMY).kind == DATE_IMPOSSIBLE)
        return false;
    Way way = way_of_unread_date(statement);
    bool is_vague = is_placeholder(text)
                        ? record_status(record) == STATUS_PROPOSED
                        : date.kind == DATE_NO_DAY ||
                              (date.kind == DATE_UNREADABLE && !is_digit(str_at(text, 0)));
    return (is_vague && !statement_is_key(statement) && !check->migrates) ||
           (way != WAY_NO && habit_of(check->snapshot, record, PRACTICE_DATE_UNREAD).way == way);
}

static void report_fault(Check *check, const Record *record, const Statement *statement,
                         Date date) {
    static const char *const ADVICE[] = {
        [DATE_UNREADABLE] = "is not a date that adrfix can read; write YYYY-MM-DD",
        [DATE_NO_DAY] = "names no day; write YYYY-MM-DD",
        [DATE_IMPOSSIBLE] = "is no real day; write YYYY-MM-DD",
        [DATE_AMBIGUOUS] = "could be day first or month first; set `date-order` to `dmy` or `mdy`",
        [DATE_OTHER_FORM] = "holds more than a date; write YYYY-MM-DD alone",
        [DATE_ISO] = "holds more than a date; write YYYY-MM-DD alone",
    };
    Str text = statement_text(statement);
    bool is_a_year = text.len == STR("YYYY").len && str_all(text, is_digit);
    const char *advice = ADVICE[is_a_year ? DATE_NO_DAY : date.kind];
    if (date.kind == DATE_UNREADABLE && is_placeholder(text)) {
        if (record_is_template(record) && demands_allow_date(check->settings, statement))
            return;
        advice = "is a template's placeholder; fill in the date, or remove it";
    }
    Spot spot = as_written(record, statement, 0);
    check_report(check, record, spot, "`%s` %s", excerpt(check, spot.value), advice);
}

static void check_record(Check *check, const Record *record) {
    const Statement *statement = demands_date(record);
    if (!statement)
        return;
    Str text = statement_text(statement);
    Date date = date_read(text, record->settings->date_order);
    bool in_body = !statement_is_key(statement);
    bool is_allowed = demands_allow_date(check->settings, statement);
    bool is_free = in_body && is_allowed;
    if (is_free && way_of_date(text) && (date_is_real(date) || !check->migrates) &&
        breaks_no_habit(check, record))
        return;
    if (!date_is_real(date) || ((date.time.len || date.tail.len) && !is_allowed) ||
        (!in_body && (date.tail.len || !statement_has_one_value(statement)))) {
        if (!is_allowed || !is_meant_so(check, record, statement, date))
            report_fault(check, record, statement, date);
        return;
    }
    if (is_free &&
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
    .why =
        "Other forms neither sort nor parse. A time may follow the day. The body counts only "
        "where frontmatter has no date. With no settings and three or more records, a day there "
        "stands in any form, unless YYYY-MM-DD is the habit and no other form is shared by three; "
        "so does a date in words, such "
        "as `May 2025` or `to be decided`. So does, in frontmatter too, a habit that adrfix cannot "
        "read.",
    .fix = "Rewrites a date that can mean only one day: `2024/1/2`, `3 Jul 2024`, `25.05.2020`. "
           "`03.05.2020` needs the `date-order` setting, and no day is invented for `July 2025`.",
    .example = "-date: July 3rd, 2024\n"
               "+date: 2024-07-03\n",
};
