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

/* The numbers that are used twice in one folder, with one prefix. */
typedef struct {
    VEC(uint64_t) numbers;
    uint64_t recounted; /* the last of a second count, or 0 */
    bool is_judged;
} Doubles;

static Doubles *doubles_of(Map *all, const Identity *identity) {
    return MAP_ENTRY(all, CONCAT(all->arena, identity->place, STR("\n"), identity->prefix),
                     Doubles);
}

/* Where it is a habit to use the numbers from 1 on twice, the team has started to count again. */
static void find_second_count(Doubles *doubles) {
    SORT(doubles->numbers, compare_numbers);
    Share share = {0};
    EACH (const uint64_t, number, doubles->numbers) {
        share = (Share){share.yes + (*number != share.all), *number};
        if (doubles->numbers.items[0] == 1 && is_habit(share))
            doubles->recounted = *number;
    }
    doubles->is_judged = true;
}

static void report_twin(Check *check, const Record *record) {
    const Identity *twin = record->identity->twin;
    Diagnostic *diagnostic =
        check_report(check, record, at_offset(record, 0),
                     "the number %.*s also belongs to %.*s; `adrfix renumber` moves the later one",
                     FMT(record->identity->digits),
                     FMT(path_relative(check->arena, record->identity->place, twin->path)));
    check_caused_by(check, diagnostic, check_record_of(check, twin));
}

static void report_second_count(Check *check, const Record *first, uint64_t last) {
    check_report(check, first, at_offset(first, 0),
                 "most numbers from 1 to %llu are used twice here; if these are two series, give "
                 "each a folder or a prefix, and else run `adrfix renumber`",
                 (unsigned long long)last)
        ->is_hint = true;
}

/* Only the name matters, so a broken record counts too. */
static void check_twins(Check *check) {
    Arena scratch = {0};
    bool habits_stand = settings_let_habits_stand(check->settings);
    RecordList twins = {0};
    Map series = {&scratch};
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Identity *identity = check->snapshot->records[i]->identity;
        if (!identity->twin || (habits_stand && are_archived(identity, identity->twin)))
            continue;
        PUSH(&scratch, &twins, check->snapshot->records[i]);
        Doubles *doubles = doubles_of(&series, identity);
        if (habits_stand && str_equal(identity->place, identity->twin->place))
            PUSH(&scratch, &doubles->numbers, identity->number);
    }
    EACH (const Record *const, record, twins) {
        Doubles *doubles = doubles_of(&series, (*record)->identity);
        if (!doubles->is_judged) {
            find_second_count(doubles);
            if (doubles->recounted)
                report_second_count(check, *record, doubles->recounted);
        }
        if ((*record)->identity->number > doubles->recounted)
            report_twin(check, *record);
    }
    arena_free(&scratch);
}

static void check_records(Check *check) {
    check_twins(check);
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
        "(`0005-v2-x.md`), the number 0 and, with no settings, two in an archive. A count that "
        "has started again from 1 then gets one warning. Under "
        "`--changed`, it also warns of a new record whose number the base branch has taken since.",
    .fix = "None here. `adrfix renumber` moves the later record, and mends what refers to it.",
    .example = " # 0005-cache.md\n"
               " # 0005-queue.md\n",
};
