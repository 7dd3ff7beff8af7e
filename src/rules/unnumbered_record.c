#include "base/path.h"
#include "repo/folder.h"
#include "rules/check.h"
#include "style/naming.h"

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
    Status status = record_status(read);
    if (status_age(status) > 0)
        check_report(
            check, page, at_offset(page, 0),
            "the record is %s, but %s; `adrfix renumber %s` gives it the next that is free",
            status_name(status),
            has_placeholder ? "its name has a placeholder for its number" : "has no number",
            as_operand(check, page));
}

static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (FileId file = 0; file < snapshot->file_count; file++) {
        const Record *record = snapshot->records[file];
        if (record->is_stray && name_is_markdown(record->identity->path))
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
        "has a placeholder (`XXXX`, `00xx`, `draft`) or no number. A proposal may "
        "wait for its number.",
    .fix = "None here. `adrfix renumber FILE` gives it the next free number.",
    .example = " # XXXX-use-queues.md\n"
               " Status: Accepted\n",
};
