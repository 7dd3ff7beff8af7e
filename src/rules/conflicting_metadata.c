#include "rules/check.h"

static void report_pair(Check *check, const Record *record, Spot in_body, const Field *other,
                        size_t item) {
    report(check, record, in_body,
           "the body says `%s`, but %s says `%.*s: %s`; correct one of them",
           excerpt(check, in_body.value), field_in_body(other) ? "an earlier field" : "frontmatter",
           FMT(other->key), as_written(check, record, other, item));
}

static void check_record(Check *check, const Record *record) {
    const StatusField *first = record_status_field(record);
    EACH (const StatusField, other, record->statuses)
        if (field_in_body(other->field) && other->text.value && first->text.value &&
            !status_agrees(first->text, other->text))
            report_pair(check, record, at_item(other->field, other->item), first->field,
                        first->item);

    const Field *body_date = record_field(record, KEY_DATE, IN_BODY);
    const Field *head_date = body_date ? record_field(record, KEY_DATE, IN_FRONTMATTER) : NULL;
    if (!head_date)
        return;
    int one = date_number(date_read(field_text(head_date), check->settings->date_order));
    int other = date_number(date_read(field_text(body_date), check->settings->date_order));
    if (one && other && one != other)
        report_pair(check, record, at_value(body_date), head_date, 0);
}

const Rule rule_conflicting_metadata = {
    .name = "conflicting-metadata",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "Frontmatter and body that give different statuses or dates",
    .why = "Readers believe the body and tools believe the frontmatter.",
    .fix = "None. `--migrate` leaves both in place.",
    .example = " status: proposed\n"
               " ---\n"
               " * Status: accepted\n",
};
