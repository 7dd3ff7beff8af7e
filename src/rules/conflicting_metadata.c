#include "rules/check.h"

static void report_pair(Check *check, const Record *record, Spot in_body, const Statement *other,
                        size_t item) {
    check_report(
        check, record, in_body, "the body says `%s`, but %s says `%.*s: %s`; correct one of them",
        excerpt(check, in_body.value), statement_is_key(other) ? "frontmatter" : "an earlier field",
        FMT(other->label), excerpt(check, as_written(record, other, item).value));
}

/* A team's `active` may well mean accepted; only `status-aliases` could tell. */
static bool are_comparable(StatusText a, StatusText b) {
    return a.value && b.value && (a.value == STATUS_OWN) == (b.value == STATUS_OWN);
}

static void check_record(Check *check, const Record *record) {
    const StatedStatus *first = record_stated_status(record);
    EACH (const StatedStatus, other, record->statuses)
        if (first && !statement_is_key(other->statement) &&
            are_comparable(first->text, other->text) && !status_agrees(first->text, other->text))
            report_pair(check, record, at_status(other), first->statement, first->item);

    const Statement *body_date = record_statement(record, KEY_DATE, IN_BODY);
    const Statement *head_date =
        body_date ? record_statement(record, KEY_DATE, IN_FRONTMATTER) : NULL;
    if (!head_date)
        return;
    int one = date_number(date_read(statement_text(head_date), record->settings->date_order));
    int other = date_number(date_read(statement_text(body_date), record->settings->date_order));
    if (one && other && one != other)
        report_pair(check, record, at_value(body_date), head_date, 0);
}

const Rule rule_conflicting_metadata = {
    .name = "conflicting-metadata",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "Frontmatter and body that give different statuses or dates",
    .why = "Readers believe the body and tools believe the frontmatter. A team's own word, such as "
           "`active`, is compared with the five statuses only if `status-aliases` maps it.",
    .fix = "None. `--migrate` leaves both in place.",
    .example = " status: proposed\n"
               " ---\n"
               " * Status: accepted\n",
};
