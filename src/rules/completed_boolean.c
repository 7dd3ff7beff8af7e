#include "record/values.h"
#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    const Statement *statement = record_value(record, KEY_COMPLETED);
    if (!statement)
        return;
    Truth truth = truth_of(statement);
    if (truth == TRUTH_UNKNOWN) {
        check_report(check, record, at_value(statement),
                     "`completed` is `%s`; write `true` or `false`, or leave it out",
                     excerpt(check, statement_text(statement)));
        return;
    }
    Str right = truth == TRUTH_TRUE ? STR("true") : STR("false");
    if (statement->items.items[0].style == STYLE_PLAIN &&
        str_equal(statement_text(statement), right))
        return;
    Diagnostic *diagnostic = check_report(
        check, record, at_value(statement), "write `completed` as the boolean `%.*s`, not `%s`",
        FMT(right), excerpt(check, str_span(record->document.text, statement->entry->value)));
    check_propose(check, diagnostic, record,
                  set_key(check_editor(check), record, KEY_COMPLETED, right, VALUE_BOOLEAN));
}

const Rule rule_completed_boolean = {
    .name = "completed-boolean",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "A `completed` that is not `true` or `false`",
    .why = "YAML readers disagree about `yes`, and to a script the string `\"false\"` is true. "
           "Leaving the key out is fine.",
    .fix = "Rewrites `\"true\"`, `yes`, `1` and their opposites. Anything else has no fix.",
    .example = "-completed: \"yes\"\n"
               "+completed: true\n",
};
