#include "record/values.h"
#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    const Field *field = record_value(record, KEY_COMPLETED);
    if (!field)
        return;
    Truth truth = truth_of(field);
    if (truth == TRUTH_UNKNOWN) {
        report(check, record, at_value(field),
               "`completed` is `%s`; write `true` or `false`, or leave it out",
               excerpt(check, field_text(field)));
        return;
    }
    Str right = truth == TRUTH_TRUE ? STR("true") : STR("false");
    if (field->items.items[0].style == STYLE_PLAIN && str_equal(field_text(field), right))
        return;
    Finding *finding =
        report(check, record, at_value(field), "write `completed` as the boolean `%s`, not `%s`",
               right.data, excerpt(check, str_span(record->document.text, field->value)));
    propose(check, finding, record, set_value(check, record, KEY_COMPLETED, right, VALUE_BOOLEAN));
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
