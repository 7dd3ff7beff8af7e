#include "engine/transaction.h"

#include "base/path.h"
#include "engine/verify.h"
#include "markdown/table.h"

Transaction transaction_begin(Arena *arena, const Project *project, Snapshot start) {
    size_t count = project_file_count(project);
    const Record **records = arena_copy(arena, project->records, count * sizeof(Record *));
    FREEZE(arena, &start.plain_files);
    return (Transaction){project,
                         arena,
                         start,
                         records,
                         NEW_ARRAY(arena, SpliceList, count),
                         .file_at.arena = arena,
                         .renames.arena = arena};
}

/* One file's part in a step. */
typedef struct {
    FileId file;
    FileText old;
    SpliceList old_splices;
    VEC(const Edit *) edits;
    Refusal refusal; /* if there is one, these two mean nothing */
    FileText now;
    SpliceList splices; /* with the old ones */
} FileStep;

typedef VEC(FileStep) FileSteps;

static bool apply_splices(const Project *project, Arena *arena, FileStep *step) {
    Str text = splices_apply(arena, step->old.text, step->splices);
    if (text.len > FILE_MAX_BYTES)
        return false;
    const Record *record =
        step->old.record ? project_read_again(project, arena, step->old.record, text) : NULL;
    step->now = record ? (FileText){text, record->suppressions, record}
                       : plain_text_read(arena, project_file(project, step->file)->path, text);
    return true;
}

/* Makes the edits and reads the result back. That is in `arena`, the splices in `scratch`. */
static Refusal read_back(const Project *project, Arena *arena, Arena *scratch, FileStep *step) {
    const Record *old = step->old.record;
    const Document *document = old ? &old->document : &(Document){.text = step->old.text};
    EditList edits = {0};
    EACH (const Edit *const, edit, step->edits)
        PUSH(scratch, &edits, **edit);
    if (!edit_splices(scratch, document, edits, &step->splices))
        return REFUSED_WRONG;
    if (!apply_splices(project, arena, step))
        return REFUSED_LIMIT;
    Refusal refusal = verify_edits(scratch, project_file(project, step->file)->path, step->old,
                                   edits, step->splices, step->now);
    /* Padding comes last, since the verifier takes any change to another row for a fault. */
    if (refusal || !old ||
        !tables_keep_aligned(scratch, document->text, document->frontmatter.end, &step->splices))
        return refusal;
    return apply_splices(project, arena, step) ? REFUSED_NOTHING : REFUSED_LIMIT;
}

typedef struct {
    const Project *project;
    FileSteps files;
} StepJobs;

static void edit_file(void *context, size_t index, Arena *arena) {
    const StepJobs *jobs = context;
    FileStep *step = &jobs->files.items[index];
    Arena scratch = {0};
    step->refusal = read_back(jobs->project, arena, &scratch, step);
    if (!step->refusal)
        step->splices = splices_compose(arena, step->old_splices, step->splices, step->now.text);
    arena_free(&scratch);
}

static void set_text(Transaction *transaction, FileId file, FileText text) {
    Snapshot *snapshot = &transaction->snapshot;
    transaction->records[file] = text.record;
    if (!text.record)
        snapshot->plain_files.items[file - snapshot->file_count] = text;
}

static FlawList take_step(Transaction *transaction, Arena *arena, FileSteps files,
                          RelationChange relations, Progress progress) {
    const Project *project = transaction->project;
    parallel_for(transaction->arena, files.count, edit_file, &(StepJobs){project, files}, progress);
    FlawList flaws = {0};
    EACH (const FileStep, step, files) {
        if (step->refusal)
            PUSH(arena, &flaws, flaw_of_step(transaction, step->file, step->refusal));
        else if (step->file < project_count(project))
            verify_frontmatter(transaction, arena, step->old.record, step->now.record, &flaws);
    }
    if (flaws.count)
        return flaws;

    EACH (const FileStep, step, files)
        set_text(transaction, step->file, step->now);
    Snapshot after = project_snapshot(project, arena, transaction->records);
    after.plain_files = transaction->snapshot.plain_files;
    flaws = verify_relations(transaction, arena, &after.graph, relations);
    EACH (const FileStep, step, files) {
        if (flaws.count)
            set_text(transaction, step->file, step->old);
        else
            transaction->splices[step->file] = step->splices;
    }
    if (flaws.count == 0)
        transaction->snapshot = after;
    return flaws;
}

const char *transaction_edit(Transaction *transaction, FileId file, RecordChange change,
                             RelationChange relations) {
    Arena *arena = transaction->arena;
    FileStep step = {file, snapshot_text(&transaction->snapshot, file), transaction->splices[file]};
    const Document *document = &step.old.record->document;
    if (document_is_broken(document))
        return str_c(arena,
                     CONCAT(arena, STR("its frontmatter is invalid: "), document->problem.message));
    if (change.obstacle || change.edits.count == 0)
        return change.obstacle;
    EACH (const Edit, edit, change.edits) {
        const char *obstacle = edit_obstacle(document, edit);
        if (obstacle)
            return obstacle;
        PUSH(arena, &step.edits, edit);
    }
    FlawList flaws = take_step(transaction, arena, (FileSteps){&step, 1}, relations, (Progress){0});
    return flaws.count ? str_c(arena, flaws.items[0].reason) : NULL;
}

/* The edits of the fixes, file by file. */
static FileSteps steps_of(Arena *scratch, const Snapshot *snapshot, DiagnosticList fixes) {
    FileSteps files = {0};
    Map places = {.arena = scratch};
    EACH (Diagnostic *const, fix, fixes) {
        EACH (const Operation, operation, (*fix)->fix) {
            FileId file = operation->file;
            void **slot = map_slot(&places, snapshot_file(snapshot, file)->path);
            if (!*slot) {
                *slot = arena_copy(scratch, &files.count, sizeof files.count);
                PUSH(scratch, &files, (FileStep){file, snapshot_text(snapshot, file)});
            }
            PUSH(scratch, &files.items[*(const size_t *)*slot].edits, &operation->edit);
        }
    }
    return files;
}

FlawList transaction_fix(Transaction *transaction, Arena *arena, DiagnosticList fixes) {
    Arena scratch = {0};
    FileSteps files = steps_of(&scratch, &transaction->snapshot, fixes);
    EACH (FileStep, step, files)
        step->old_splices = transaction->splices[step->file];
    transaction->makes_fixes = true;
    /* Mending a link brings out the relation that it states. */
    bool mends_links = fixes.items[0]->rule->stage == STAGE_NAMES;
    FlawList flaws =
        take_step(transaction, arena, files, mends_links ? RELATIONS_MAY_GROW : RELATIONS_STAY,
                  progress_of(transaction->project->request->progress, "Repairing"));
    arena_free(&scratch);
    return flaws;
}

FileChangeList transaction_preview(Arena *arena, const Project *project, const Diagnostic *fix) {
    Arena scratch = {0};
    Diagnostic *own = arena_copy(&scratch, fix, sizeof *fix);
    Snapshot as_read = {&project->cache, .records = project->records,
                        .file_count = project_file_count(project) - project->plain_files.count,
                        .plain_files = project->plain_files};
    FileSteps files = steps_of(&scratch, &as_read, (DiagnosticList){&own, 1});
    FileChangeList changes = {0};
    EACH (FileStep, step, files) {
        if (read_back(project, &scratch, &scratch, step)) {
            changes.count = 0;
            break;
        }
        const File *file = project_file(project, step->file);
        PUSH(arena, &changes,
             (FileChange){file->real_path, file->content, splices_copy(arena, step->splices)});
    }
    arena_free(&scratch);
    return changes;
}

static void add_file(Transaction *transaction, FileChange change) {
    FileChange *own = arena_copy(transaction->arena, &change, sizeof change);
    PUSH(transaction->arena, &transaction->files, own);
    *map_slot(&transaction->file_at, change.path) = own;
}

void transaction_create(Transaction *transaction, Str path, Str text) {
    add_file(transaction, change_create(transaction->arena, path, text));
}

bool transaction_creates(const Transaction *transaction, FileId file) {
    const FileChange *change =
        map_get(&transaction->file_at, project_file(transaction->project, file)->real_path);
    return change && change->kind == CHANGE_CREATE;
}

void transaction_rename(Transaction *transaction, Str from, Str to) {
    *map_slot(&transaction->renames, from) = arena_copy(transaction->arena, &to, sizeof to);
}

Str transaction_path(const Transaction *transaction, Str path) {
    return path_moved(transaction->arena, &transaction->renames, path);
}

void transaction_follow(Transaction *transaction, Str path, FileContent old, SpliceList splices) {
    Frontmatter frontmatter = {0};
    Problem problem;
    if (splices.count && name_is_markdown(path))
        tables_keep_aligned(
            transaction->arena, old.text,
            frontmatter_locate(old.text, &frontmatter, &problem) ? frontmatter.end : 0, &splices);
    add_file(transaction, (FileChange){path, old, splices});
}

void transaction_leave(Transaction *transaction, Str path) {
    FileChange *change = map_get(&transaction->file_at, path);
    if (change)
        change->splices.count = 0;
    for (FileId file = 0; file < project_file_count(transaction->project); file++)
        if (str_equal(project_file(transaction->project, file)->real_path, path))
            transaction->splices[file].count = 0;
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
        Str path = transaction_path(transaction, change.path);
        if (change.kind == CHANGE_MODIFY && !str_equal(path, change.path))
            change = (FileChange){path, change.old, change.splices, CHANGE_RENAME, change.path};
        if (change.kind != CHANGE_MODIFY || change.splices.count)
            PUSH(arena, &changes, change);
    }
    return changes;
}
