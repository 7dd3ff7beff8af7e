#include "base/path.h"
#include "repo/folder.h"
#include "rules/check.h"
#include "style/naming.h"

/* A review or a guide among the records may have a status too, but no title such as `ADR: Queues`.
 */
static bool calls_itself_a_record(const Check *check, const Record *read) {
    const Markdown *body = document_body(&read->document);
    Str title = read->title.line == NOT_FOUND ? (Str){0} : markdown_content(body, read->title.line);
    Str word = str_slice(title, 0, str_skip(title, 0, is_letter));
    return word.len && catalog_knows_prefix(check->snapshot->catalog, word);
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
    Status status = record_status(read);
    /* `ADR-v2-001` is numbered, in a way of its own. */
    bool is_overlooked =
        !str_has_any(identity.stem, "0123456789") && calls_itself_a_record(check, read);
    if (status_age(status) > 0 &&
        (has_placeholder || !snapshot_has_own_ways(snapshot) || is_overlooked))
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
        "wait for its number. With no settings, a file with no placeholder counts only if its "
        "name has no digit and its title opens as a record's ID does, such as with `ADR`.",
    .fix = "None here. `adrfix renumber FILE` gives it the next free number.",
    .example = " # XXXX-use-queues.md\n"
               " Status: Accepted\n",
};
