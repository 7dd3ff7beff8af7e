#include "base/path.h"
#include "git/git.h"
#include "repo/folder.h"
#include "rules/check.h"

/* With one title, they are one record. */
static bool would_clash(const Identity *ours, const Identity *theirs) {
    return identities_clash(ours, theirs) && !str_starts(theirs->stem, ours->stem) &&
           !str_equal(ours->title, theirs->title) && !title_is_annex(theirs->title) &&
           !name_of_path(theirs->path).is_companion;
}

/* The duplicate that a merge will make of a record that is new on this branch. */
static void check_gained(Check *check, Str path) {
    const Workspace *workspace = check->snapshot->cache->workspace;
    const Catalog *catalog = check->snapshot->catalog;
    if (!name_is_markdown(path) || workspace_has(workspace, path))
        return;
    Identity theirs = identity_of_path(check->arena, check->settings, path_folder(path), path);
    for (size_t i = 0; theirs.number && i < catalog->record_count; i++) {
        const Record *record = check->snapshot->records[i];
        const Identity *ours = record->identity;
        if (ours->twin || !would_clash(ours, &theirs) ||
            git_files_at((Git){check->arena, workspace->root}, workspace->narrowing->merge_base,
                         ours->path)
                .count)
            continue;
        check_report(check, record, at_offset(record, 0),
                     "the base branch has since given the number %.*s to %.*s; `adrfix renumber "
                     "%.*s` gives this record the next that is free",
                     FMT(ours->digits), FMT(identity_name(&theirs)),
                     FMT(workspace_show(workspace, check->arena, ours->path)))
            ->is_hint = true;
    }
}

/* Nobody renumbers what has been put away. */
static bool are_archived(const Identity *one, const Identity *other) {
    return folder_is_archive(one->place) && folder_is_archive(other->place);
}

/* Only the name matters, so a broken record counts too. */
static void check_records(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        const Identity *twin = record->identity->twin;
        if (!twin ||
            (settings_let_habits_stand(check->settings) && are_archived(record->identity, twin)))
            continue;
        Diagnostic *diagnostic = check_report(
            check, record, at_offset(record, 0),
            "the number %.*s also belongs to %.*s; `adrfix renumber` moves the later one",
            FMT(record->identity->digits),
            FMT(path_relative(check->arena, record->identity->place, twin->path)));
        check_caused_by(check, diagnostic, check_record_of(check, twin));
    }
    const Narrowing *narrowing = check->snapshot->cache->workspace->narrowing;
    if (narrowing)
        EACH (const Str, path, narrowing->gained)
            check_gained(check, *path);
}

const Rule rule_duplicate_number = {
    .name = "duplicate-number",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check_all = check_records,
    .finds = "Two records with one number in one series",
    .why =
        "The number no longer names a record; until that is settled, each goes by its file name. "
        "Folders such as `accepted` and `proposed` share one series; other subfolders may number "
        "on their own. These are no duplicates: notes or a translation (`0005.notes.md`), an annex "
        "or a plan (`0005-x-annex1.md`), a part (`0005.1-x.md`), versions "
        "(`0005-v2-x.md`), the number 0 and, with no settings, two in an archive. Under "
        "`--changed`, it also warns of a new record whose number the base branch has taken since.",
    .fix = "None here. `adrfix renumber` moves the later record, and mends what refers to it.",
    .example = " # 0005-cache.md\n"
               " # 0005-queue.md\n",
};
