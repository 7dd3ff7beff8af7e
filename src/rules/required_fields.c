#include "record/field.h"
#include "rules/check.h"

static void check_record(Check *check, const Record *record) {
    if (record_is_template(record))
        return;
    EACH (const Str, name, check->settings->required_fields) {
        NamedField field = record_field(record, *name);
        if (field.is_filled)
            continue;
        Spot spot = field.label.end ? (Spot){field.label} : at_offset(record, 0);
        spot.label = STR("field");
        spot.value = *name;
        check_report(check, record, spot,
                     field.label.end ? "the settings require `%s`; fill it in"
                                     : "the settings require `%s`; add that field",
                     excerpt(check, *name));
    }
}

const Rule rule_required_fields = {
    .name = "required-fields",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "A required field that is missing or empty",
    .why = "The team wants every record to have it. The `required-fields` setting lists the names "
           "and turns the rule on. A field counts in any form: a key, a line, a table or a "
           "section. Letter case does not matter, and a label that adrfix knows counts in any "
           "language. `[]`, `N/A` in the body, and a placeholder such as `TBD` are empty.",
    .fix = "None.",
    .example = " status: accepted\n"
               " owner:\n",
};
