#include "base/lines.h"
#include "record/unread_status.h"
#include "rules/check.h"

/* `## Status` over `### Accepted` is not empty, but unread. */
static const Statement *find_blank(const Record *record) {
    const Statement *key = record_statement(record, KEY_STATUS, IN_FRONTMATTER);
    const Statement *field = record_statement(record, KEY_STATUS, IN_BODY);
    if (key || !field)
        return key;
    return statement_is_blank(field) && field->layout->has_more ? NULL : field;
}

/* As in MADR's. */
static bool is_optional_in_template(const Check *check, const Record *record) {
    const Record *template = snapshot_template(check->snapshot, record->identity->place);
    const Statement *status = template ? record_statement(template, KEY_STATUS, IN_BODY) : NULL;
    return status &&
           str_contains(line_rest(template->document.text, statement_extent(status).start),
                        STR("<!-- optional"));
}

/* Where habits stand, a way of writing it that adrfix cannot read is a habit too. And among records
 * enough to have habits, a status that it only sees is there all the same. */
static bool is_expected(const Check *check, const Record *record, const Statement *blank) {
    Share stating = share_with(check->snapshot, record, PRACTICE_STATUS);
    if (!is_majority(stating) || !settings_let_habits_stand(check->settings))
        return is_majority(stating);
    size_t readable = share_with(check->snapshot, record, PRACTICE_STATUS_KEY).all;
    bool has_no_model = !readable && !blank && !check->migrates;
    if (has_no_model || is_habit(share_against((Share){readable, stating.all})))
        return false;
    if (!check->migrates && snapshot_has_own_ways(check->snapshot) &&
        record_unread_status(record, BY_ANY_SIGN).is_found)
        return false;
    return record->unread_status || !is_optional_in_template(check, record);
}

static void check_record(Check *check, const Record *record, bool is_in_a_spell) {
    if (record_stated_status(record))
        return;
    bool is_demanded = check->settings->only_statuses.count > 0;
    /* Record 0 is a preface, such as the one that MADR ships without a status. */
    bool is_preface = record->identity->digits.len && record->identity->number == 0;
    const Statement *blank = find_blank(record);
    if ((!is_demanded && (is_preface || (is_in_a_spell && !blank && !record->unread_status) ||
                          !is_expected(check, record, blank))) ||
        record_is_template(record))
        return;
    UnreadStatus unread = record_unread_status(record, BY_ITS_LABEL);
    if (blank)
        check_report(check, record, at_key(blank), "%s",
                     statement_is_blank(blank)
                         ? "the status is empty; fill it in"
                         : "this names only other records; add the record's own status");
    else if (unread.is_found)
        check_report(check, record,
                     spot_about(at_offset(record, unread.offset), KEY_STATUS, (Str){0}),
                     "this looks like the status, but adrfix cannot read one here; write it as "
                     "`Status: accepted` below the title");
    else
        check_report(check, record, at_key_or_top(record, KEY_STATUS),
                     "this record has no status, and %s; add it",
                     is_demanded ? "the settings require one" : "most of the others have one");
}

/* How many records in a row, from `first` on, are of its folder and have no status. */
static size_t run_without_status(const Snapshot *snapshot, size_t first) {
    size_t end = first;
    while (end < snapshot->count && !record_stated_status(snapshot->records[end]) &&
           str_equal(snapshot->records[end]->identity->place,
                     snapshot->records[first]->identity->place))
        end++;
    return end - first;
}

/* Where several records in a row lack one, the team did without statuses for a time. */
static void check_records(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    size_t spell_end = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        bool may_open_a_spell = i >= spell_end && settings_let_habits_stand(check->settings);
        size_t run = may_open_a_spell ? run_without_status(snapshot, i) : 0;
        if (run >= FEWEST_FOR_A_HABIT)
            spell_end = i + run;
        if (check_heeds(check, i) && !record_is_broken(record))
            check_record(check, record, i < spell_end);
    }
}

const Rule rule_missing_status = {
    .name = "missing-status",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_records,
    .finds = "No status, or an empty one, where most of the collection has one",
    .why = "Nobody can tell whether the decision holds. A status that adrfix cannot read is "
           "reported too. With no settings there is no finding for that among three or more "
           "records, nor for one left out where the template marks it `<!-- optional -->`, nor "
           "where three or more in a row have none. A collection without "
           "statuses is a choice, and gets no finding unless `only-statuses` is set.",
    .fix = "None. A numbered template, such as `0001-adr-template.md`, needs no status, nor does "
           "record 0.",
    .example = " # Use PostgreSQL\n"
               " \n"
               " ## Context\n",
};
