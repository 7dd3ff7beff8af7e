#include "edit/demands.h"
#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    Str key = check->settings->date_key;
    if (!demands_date(record))
        check_report(check, record, at_key_or_top(record, KEY_DATE),
                     "this record has no `%s`; add one, as YYYY-MM-DD",
                     key.len ? excerpt(check, key) : key_name(KEY_DATE));
}

const Rule rule_missing_date = {
    .name = "missing-date",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "No date, or an empty one",
    .why = "Nobody can tell how old the decision is. A date counts in any form that adrfix reads, "
           "and the `date-key` setting names another key for it.",
    .fix = "None: no day is invented.",
    .example = " status: accepted\n"
               " date:\n",
};
