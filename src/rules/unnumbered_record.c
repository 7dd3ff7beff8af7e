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

/* The status of a stray that should have a number by now; else STATUS_NONE. */
static Status overdue_status(const Check *check, const Record *page) {
    const Snapshot *snapshot = check->snapshot;
    Identity identity = *page->identity;
    identity.place = identity.folder;
    identity.stem = name_stem(path_name(identity.path));
    Share numbered = naming_around(check->arena, snapshot, &identity).numbered;
    bool has_placeholder = name_placeholder(identity.stem).len;
    if (!(has_placeholder ? is_majority(numbered) : is_habit(numbered)) ||
        folder_status(identity.folder) == STATUS_PROPOSED)
        return STATUS_NONE;
    const Record *read = record_read(check->arena, (RecordSource){&identity, page->document.text},
                                     check->settings, snapshot->catalog);
    bool is_a_record =
        has_placeholder || !snapshot_has_own_ways(snapshot) || calls_itself_a_record(check, read);
    return is_a_record && status_age(record_status(read)) > 0 ? record_status(read) : STATUS_NONE;
}

typedef struct {
    const Record *page;
    Status status;
    bool has_placeholder;
} Overdue;

static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    VEC(Overdue) found = {0};
    Poll folders = {.arena = check->arena};
    for (FileId file = 0; file < snapshot->file_count; file++) {
        const Record *page = snapshot->records[file];
        Str path = page->identity->path;
        Status status =
            page->is_stray && name_is_markdown(path) ? overdue_status(check, page) : STATUS_NONE;
        if (status == STATUS_NONE)
            continue;
        PUSH(check->arena, &found,
             (Overdue){page, status, name_placeholder(name_stem(path_name(path))).len});
        if (!LAST(found).has_placeholder)
            poll_cast(&folders, page->identity->folder, NULL);
    }
    EACH (const Overdue, one, found) {
        /* Three such names are a way of naming, and no oversight. */
        if (!one->has_placeholder && snapshot_has_own_ways(snapshot) &&
            poll_share(&folders, one->page->identity->folder).yes >= FEWEST_FOR_A_HABIT)
            continue;
        check_report(
            check, one->page, at_offset(one->page, 0),
            "the record is %s, but %s; `adrfix renumber %s` gives it the next that is free",
            status_name(one->status),
            one->has_placeholder ? "its name has a placeholder for its number" : "has no number",
            as_operand(check, one->page));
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
        "title opens as a record's ID does, such as with `ADR`, and at most one other is like it.",
    .fix = "None here. `adrfix renumber FILE` gives it the next free number.",
    .example = " # XXXX-use-queues.md\n"
               " Status: Accepted\n",
};
