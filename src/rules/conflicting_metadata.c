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

/* Both retire it; or the later one is what the record was born with, below a banner or marked as
 * such: `Accepted (historical)`. */
static bool may_both_be_true(const Check *check, const StatedStatus *first,
                             const StatedStatus *other) {
    return snapshot_has_own_ways(check->snapshot) && status_is_retired(first->text.value) &&
           (status_is_retired(other->text.value) || other->text.has_tail ||
            !statement_is_key(first->statement));
}

static void check_record(Check *check, const Record *record) {
    const StatedStatus *first = record_stated_status(record);
    EACH (const StatedStatus, other, record->statuses)
        if (first && !statement_is_key(other->statement) &&
            are_comparable(first->text, other->text) && !status_agrees(first->text, other->text) &&
            !may_both_be_true(check, first, other))
            report_pair(check, record, at_status(other), first->statement, first->item);

    /* They may be two dates, such as of the decision and of the last edit. */
    if (dates_differ(record) && !snapshot_has_own_ways(check->snapshot))
        report_pair(check, record, at_value(record_statement(record, KEY_DATE, IN_BODY)),
                    record_statement(record, KEY_DATE, IN_FRONTMATTER), 0);
}

const Rule rule_conflicting_metadata = {
    .name = "conflicting-metadata",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check = check_record,
    .finds = "Frontmatter and body that give different statuses or dates",
    .why = "Readers believe the body and tools believe the frontmatter. A team's own word, such as "
           "`active`, is compared with the five statuses only if `status-aliases` maps it. With no "
           "settings and three or more records, the dates may differ, and a retired record may "
           "keep its former status below a banner or with a remark.",
    .fix = "None. `--migrate` leaves both in place.",
    .example = " status: proposed\n"
               " ---\n"
               " * Status: accepted\n",
};
