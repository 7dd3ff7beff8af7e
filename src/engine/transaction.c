/* A transaction as a whole: its files and renames, and the checks that must wait for the end. */
#include "engine/transaction.h"

#include "base/path.h"
#include "edit/demands.h"
#include "markdown/conflict.h"
#include "markdown/table.h"
#include "repo/protection.h"

Transaction transaction_begin(Arena *arena, const Project *project, Snapshot start) {
    size_t count = project_file_count(project);
    FREEZE(arena, &start.plain_files);
    return (Transaction){project,
                         arena,
                         start,
                         arena_copy(arena, project->records, count * sizeof(Record *)),
                         NEW_ARRAY(arena, SpliceList, count),
                         .file_at.arena = arena,
                         .renames.arena = arena};
}

Transaction transaction_fork(Arena *arena, Transaction copy) {
    size_t count = project_file_count(copy.project);
    copy.arena = arena;
    copy.records = arena_copy(arena, copy.records, count * sizeof(Record *));
    copy.splices = arena_copy(arena, copy.splices, count * sizeof(SpliceList));
    FREEZE(arena, &copy.snapshot.plain_files);
    return copy;
}

void transaction_add(Transaction *transaction, FileChange change) {
    FileChange *own = arena_copy(transaction->arena, &change, sizeof change);
    PUSH(transaction->arena, &transaction->files, own);
    *map_slot(&transaction->file_at, change.path) = own;
}

void transaction_create(Transaction *transaction, Str path, Str text) {
    transaction_add(transaction, change_create(transaction->arena, path, text));
}

bool transaction_creates(const Transaction *transaction, FileId file) {
    const FileChange *change =
        map_get(&transaction->file_at, project_file(transaction->project, file)->real_path);
    return change && change->kind == CHANGE_CREATE;
}

void transaction_rename(Transaction *transaction, Str from, Str to) {
    *map_slot(&transaction->renames, from) = arena_copy(transaction->arena, &to, sizeof to);
}

void transaction_follow(Transaction *transaction, Str path, FileContent old, SpliceList splices) {
    Frontmatter frontmatter = {0};
    Problem problem;
    if (splices.count && name_is_markdown(path))
        tables_keep_aligned(
            transaction->arena, old.text,
            frontmatter_locate(old.text, &frontmatter, &problem) ? frontmatter.end : 0, &splices);
    transaction_add(transaction, (FileChange){path, old, splices});
}

void transaction_leave(Transaction *transaction, const Flaw *flaw) {
    FileChange *change = map_get(&transaction->file_at, flaw->path);
    if (change)
        change->splices.count = 0;
    if (flaw->file != NOT_FOUND)
        transaction->splices[flaw->file].count = 0;
}

FileChange transaction_change(const Transaction *transaction, FileId file) {
    const File *stored = project_file(transaction->project, file);
    SpliceList splices = transaction->splices[file];
    return (FileChange){stored->real_path, stored->content, splices,
                        splices.count ? CHANGE_MODIFY : CHANGE_RELY};
}

/* Splices that overlap stay unsorted, which the verifier finds. */
static FileChange with_steps(Arena *arena, FileChange change, SpliceList steps) {
    if (change.kind == CHANGE_CREATE)
        return change_create(arena, change.path,
                             splices_apply(arena, change.splices.items->text, steps));
    FREEZE(arena, &change.splices);
    EACH (const Splice, splice, steps)
        PUSH(arena, &change.splices, *splice);
    splices_sort(arena, &change.splices);
    return change;
}

FileChangeList transaction_changes(const Transaction *transaction) {
    Arena *arena = transaction->arena;
    FileChangeList changes = {0};
    Map steps_at = {.arena = arena};
    for (FileId file = 0; file < project_file_count(transaction->project); file++) {
        FileChange change = transaction_change(transaction, file);
        if (change.splices.count && map_get(&transaction->file_at, change.path))
            *map_slot(&steps_at, change.path) = &transaction->splices[file];
        else if (change.splices.count)
            PUSH(arena, &changes, change);
    }
    EACH (FileChange *const, own, transaction->files) {
        const SpliceList *steps = map_get(&steps_at, (*own)->path);
        FileChange change = steps ? with_steps(arena, **own, *steps) : **own;
        Str path = path_moved(arena, &transaction->renames, change.path);
        if (change.kind == CHANGE_MODIFY && !str_equal(path, change.path))
            change = (FileChange){path, change.old, change.splices, CHANGE_RENAME, change.path};
        if (change.kind != CHANGE_MODIFY || change.splices.count)
            PUSH(arena, &changes, change);
    }
    return changes;
}

static Flaw flaw_in(const Transaction *transaction, FlawKind kind, FileId file, Str reason) {
    return (Flaw){kind, file, project_file(transaction->project, file)->real_path, reason};
}

FlawList transaction_verify_demands(const Transaction *transaction) {
    FlawList flaws = {0};
    Arena *arena = transaction->arena;
    Arena scratch = {0};
    for (FileId file = 0; file < transaction->snapshot.count; file++) {
        const Record *old = transaction->project->records[file];
        const Record *now = transaction->records[file];
        /* Quotes only bring to light what a broken record said all along. */
        if (!transaction->splices[file].count || record_is_broken(old))
            continue;
        /* A draft is there to be edited. */
        Str reason = transaction_creates(transaction, file)
                         ? (Str){0}
                         : demands_newly_unmet(&scratch, &transaction->snapshot, old, now);
        if (reason.len)
            PUSH(arena, &flaws, flaw_in(transaction, FLAW_DEMAND, file, str_copy(arena, reason)));
        else if (demands_gain_a_lone_key(&scratch, &transaction->snapshot, old, now))
            PUSH(arena, &flaws,
                 flaw_in(transaction, FLAW_LONE_KEY, file,
                         STR("gains a supersession key that `paired-keys` and madr-lint reject, "
                             "until both records name each other as ADR-NNNN in keys")));
    }
    arena_free(&scratch);
    return flaws;
}

/* Each identity keeps its index. */
static Catalog catalog_after_renames(const Transaction *transaction) {
    Arena *arena = transaction->arena;
    const Catalog *before = &transaction->project->workspace->catalog;
    Catalog catalog = {.remotes = before->remotes};
    EACH (const Str, folder, before->collections)
        PUSH(arena, &catalog.collections, path_moved(arena, &transaction->renames, *folder));
    EACH (const Identity, old, before->identities) {
        Str path = path_moved(arena, &transaction->renames, old->path);
        Identity now = *old;
        if (!str_equal(path, old->path)) {
            Str folder = path_moved(arena, &transaction->renames,
                                    before->collections.items[old->collection]);
            now = identity_of_path(arena, transaction->project->settings, folder, path);
        }
        now.collection = old->collection;
        now.role = old->role;
        now.twin = NULL;
        PUSH(arena, &catalog.identities, now);
    }
    catalog_index(arena, &catalog);
    return catalog;
}

/* A reference that was in doubt may come to name one of those that it could mean. */
static bool means_the_same(const Catalog *before, const Reference *old, const Reference *now) {
    if (now->kind == REFERENCE_URL) /* It is never edited. */
        return true;
    if (reference_is_found(old))
        return reference_is_found(now) && now->target->index == old->target->index;
    if (!reference_is_found(now) || old->kind == REFERENCE_TORN)
        return true;
    return reference_may_mean(old, &before->identities.items[now->target->index]);
}

static Flaw flaw_of_reference(const Transaction *transaction, FileId file, const Reference *old,
                              const Reference *now) {
    Arena *arena = transaction->arena;
    bool is_lost = reference_is_found(old);
    Str target =
        workspace_show(transaction->project->workspace, arena, (is_lost ? old : now)->target->path);
    Flaw flaw = flaw_in(transaction, is_lost ? FLAW_LOST : FLAW_INVENTED, file,
                        str_format(arena, "`%.*s` would %s %.*s", FMT(old->text),
                                   is_lost ? "no longer name" : "come to name", FMT(target)));
    if (reference_is_found(now) && !str_equal(old->text, now->text)) /* The edit did that. */
        flaw.kind = FLAW_MISREAD;
    return flaw;
}

#define READS_DIFFERENTLY STR("it would no longer read as it does")

static void compare_records(const Transaction *transaction, const Record *old, const Record *now,
                            SpliceList splices, FlawList *flaws) {
    FileId file = record_index(old);
    bool same = old->relations.count == now->relations.count &&
                record_is_broken(old) == record_is_broken(now) &&
                record_status(old) == record_status(now) &&
                suppressions_keep_their_reach(transaction->project->records[file]->suppressions,
                                              splices, now->suppressions);
    for (size_t i = 0; same && i < old->relations.count; i++) {
        const Relation *before = &old->relations.items[i];
        const Relation *after = &now->relations.items[i];
        same = before->key == after->key;
        if (same &&
            !means_the_same(transaction->snapshot.catalog, &before->reference, &after->reference))
            PUSH(transaction->arena, flaws,
                 flaw_of_reference(transaction, file, &before->reference, &after->reference));
    }
    if (!same)
        PUSH(transaction->arena, flaws,
             flaw_in(transaction, FLAW_MISREAD, file, READS_DIFFERENTLY));
}

/* Reads the records again under the new names. `edited` has the changes by their old paths. */
static void verify_renames(const Transaction *transaction, const Map *edited, FlawList *flaws) {
    Catalog catalog = catalog_after_renames(transaction);
    for (FileId file = 0; file < catalog.record_count; file++) {
        const Record *old = transaction->records[file];
        const FileChange *change = map_get(edited, transaction_change(transaction, file).path);
        if (!change && !old->relations.count)
            continue;
        Arena scratch = {0};
        RecordSource source = {&catalog.identities.items[file], old->document.text};
        if (change)
            source = (RecordSource){source.identity,
                                    splices_apply(&scratch, change->old.text, change->splices)};
        compare_records(transaction, old, record_read(&scratch, source, old->settings, &catalog),
                        change ? change->splices : (SpliceList){0}, flaws);
        arena_free(&scratch);
    }
}

static size_t count_links(Arena *scratch, Str text) {
    Document document = document_open(scratch, NULL, text);
    return document_links(&document).count;
}

/* A new name may hold a character that ends the link which it stands in. A conflict may have one
 * link on both its sides. */
static bool follows_soundly(const FileChange *change) {
    Arena scratch = {0};
    SpliceList splices = change->splices;
    bool ok =
        splices_sort(&scratch, &splices) &&
        (!name_is_markdown(change->path) || conflicts_in(&scratch, change->old.text, NULL).count ||
         count_links(&scratch, change->old.text) ==
             count_links(&scratch, splices_apply(&scratch, change->old.text, splices)));
    arena_free(&scratch);
    return ok;
}

/* Of a file that the project has read, or not. */
static Flaw flaw_at(const Project *project, FlawKind kind, Str path, Str reason) {
    for (FileId file = 0; file < project_file_count(project); file++)
        if (str_equal(project_file(project, file)->real_path, path))
            return (Flaw){kind, file, path, reason};
    return (Flaw){kind, NOT_FOUND, path, reason};
}

FlawList transaction_verify(const Transaction *transaction) {
    Arena *arena = transaction->arena;
    const Project *project = transaction->project;
    FlawList flaws = transaction_verify_demands(transaction);
    Protection protection = protection_make(arena, project->workspace);
    FileChangeList changes = transaction_changes(transaction);
    Map edited = {.arena = arena};
    EACH (FileChange, change, changes) {
        Str path = change_source(change);
        if (change->kind == CHANGE_CREATE || change->splices.count == 0)
            continue;
        Str reason = str_of(protection_reason(&protection, path, change->old.text));
        if (reason.len)
            PUSH(arena, &flaws,
                 flaw_at(project, FLAW_PROTECTED, path, CONCAT(arena, STR("it "), reason)));
        else if (map_get(&transaction->file_at, path) && !follows_soundly(change))
            PUSH(arena, &flaws, flaw_at(project, FLAW_MISREAD, path, READS_DIFFERENTLY));
        else
            *map_slot(&edited, path) = change;
    }
    if (transaction->renames.count)
        verify_renames(transaction, &edited, &flaws);
    return flaws;
}
