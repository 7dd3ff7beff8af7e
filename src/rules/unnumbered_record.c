#include "base/path.h"
#include "repo/folder.h"
#include "rules/check.h"
#include "style/naming.h"

static void report(Check *check, const Record *file, Status status, const char *fault) {
    if (status_age(status) > 0)
        check_report(
            check, file, at_offset(file, 0),
            "the record is %s, but %s; `adrfix renumber %s` gives it the next that is free",
            status_name(status), fault, as_operand(check, file));
}

/* A collection's first record may be 0 by right. That one is about the records, or the oldest. */
static bool is_a_late_zero(Check *check, const Record *record) {
    int day = date_number(record_day(record));
    if (!day || record_is_template(record) || folder_speaks_of_decisions(record->identity->title) ||
        record->numbers.count)
        return false;
    Naming naming = naming_around(check->arena, check->snapshot, record->identity);
    Share earlier = {0};
    EACH (const Record *const, other, naming.records)
        if (date_is_real(record_day(*other)))
            share_cast(&earlier, date_number(record_day(*other)) < day);
    return is_habit(earlier);
}

static void check_stray(Check *check, const Record *page) {
    const Snapshot *snapshot = check->snapshot;
    Identity identity = *page->identity;
    identity.place = identity.folder;
    identity.stem = name_stem(path_name(identity.path));
    Share numbered = naming_around(check->arena, snapshot, &identity).numbered;
    bool has_placeholder = name_placeholder(identity.stem).len;
    if (!(has_placeholder ? is_majority(numbered) : is_habit(numbered)) ||
        folder_status(identity.folder) == STATUS_PROPOSED)
        return;
    const Record *read = record_read(check->arena, (RecordSource){&identity, page->document.text},
                                     check->settings, snapshot->catalog);
    report(check, page, record_status(read),
           has_placeholder ? "its name has a placeholder for its number" : "has no number");
}

static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (FileId file = 0; file < snapshot->file_count; file++) {
        const Record *record = snapshot->records[file];
        const Identity *identity = record->identity;
        if (identity->digits.len && !identity->number && is_a_late_zero(check, record))
            report(check, record, record_status(record), "has the number 0, as a draft does");
        if (record->is_stray && name_is_markdown(identity->path))
            check_stray(check, record);
    }
}

const Rule rule_unnumbered_record = {
    .name = "unnumbered-record",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A record past proposal that still lacks its number",
    .why =
        "Nobody can cite it, and it is not checked as a record. Among numbered records, its name "
        "has a placeholder (`XXXX`, `00xx`, `draft`) or no number; or it has the number 0, "
        "though it is later than most and its title does not give that number. A proposal may "
        "wait for its number.",
    .fix = "None here. `adrfix renumber FILE` gives it the next free number.",
    .example = " # XXXX-use-queues.md\n"
               " Status: Accepted\n",
};
