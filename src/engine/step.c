/* A transaction's steps. Their checks share no code with the planning of the edits. */
#include "base/utf8.h"
#include "engine/transaction.h"
#include "forms/edit.h"
#include "markdown/table.h"
#include "migration/move.h"
#include "record/page.h"

/* One file's part in a step. */
typedef struct {
    FileId file;
    FileText old;
    EditList edits;
    Refusal refusal; /* if there is one, these two mean nothing */
    FileText now;
    SpliceList splices; /* once the step is read back, with those of the earlier steps */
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

/* An edit to a program must not open or close a comment. */
static Verdict verify_plain_text(Arena *scratch, Str path, Str old, Str now) {
    return program_comments(scratch, path, old).count == program_comments(scratch, path, now).count
               ? VERDICT_AS_MEANT
               : VERDICT_BODY_DIFFERS;
}

/* Each line that is left was there before, however it was padded. */
static Verdict verify_settled(Arena *scratch, Str old, Str now) {
    Map lines = {scratch};
    while (old.len)
        map_add(&lines, without_layout(scratch, str_cut(&old, '\n')));
    while (now.len)
        if (map_add(&lines, without_layout(scratch, str_cut(&now, '\n'))))
            return VERDICT_BODY_DIFFERS;
    return VERDICT_AS_MEANT;
}

static Verdict verify(Arena *scratch, Str path, const FileStep *step) {
    const Record *old = step->old.record;
    Str now = step->now.text;
    YamlNode *root;
    Problem problem;
    if (old && old->lists && page_conflicts(scratch, old).count &&
        !page_conflicts(scratch, step->now.record).count)
        return verify_settled(scratch, step->old.text, now);
    if (old && !page_is_menu(path))
        return edit_verify(scratch, &old->document, step->edits, &step->now.record->document);
    if (old && !yaml_parse(scratch, now, (Span){utf8_bom_length(now), now.len}, &root, &problem))
        return VERDICT_BODY_DIFFERS;
    return old ? VERDICT_AS_MEANT : verify_plain_text(scratch, path, step->old.text, now);
}

/* Makes the edits and reads the result back. That is in `arena`, the splices in `scratch`. */
static Refusal read_back(const Project *project, Arena *arena, Arena *scratch, FileStep *step) {
    static const Refusal REFUSALS[] = {[VERDICT_AS_MEANT] = REFUSED_NOTHING,
                                       [VERDICT_BODY_DIFFERS] = REFUSED_BODY,
                                       [VERDICT_PAST_A_LIMIT] = REFUSED_LIMIT,
                                       [VERDICT_WRONG] = REFUSED_WRONG};
    const Record *old = step->old.record;
    const Document *document = old ? &old->document : &(Document){.text = step->old.text};
    if (!edit_splices(scratch, document, step->edits, &step->splices))
        return REFUSED_WRONG;
    if (!apply_splices(project, arena, step))
        return REFUSED_LIMIT;
    Str path = project_file(project, step->file)->path;
    Verdict verdict = verify(scratch, path, step);
    if (verdict != VERDICT_AS_MEANT)
        return REFUSALS[verdict];
    if (!document_is_broken(document) &&
        !suppressions_keep_their_reach(step->old.suppressions, step->splices,
                                       step->now.suppressions))
        return REFUSED_COMMENT;
    /* Padding comes last, since the verifier takes any change to another row for a fault. */
    bool is_padded =
        old && !page_is_menu(path) &&
        tables_keep_aligned(scratch, document->text, document->frontmatter.end, &step->splices);
    return !is_padded || apply_splices(project, arena, step) ? REFUSED_NOTHING : REFUSED_LIMIT;
}

typedef struct {
    const Transaction *transaction;
    FileSteps files;
} StepJobs;

static void edit_file(void *context, size_t index, Arena *arena) {
    const StepJobs *jobs = context;
    FileStep *step = &jobs->files.items[index];
    Arena scratch = {0};
    step->refusal = read_back(jobs->transaction->project, arena, &scratch, step);
    if (!step->refusal)
        step->splices = splices_compose(arena, jobs->transaction->splices[step->file],
                                        step->splices, step->now.text);
    arena_free(&scratch);
}

/* Why the record must not have the first frontmatter that the step gives it; else empty. */
static Str frontmatter_fault(const Snapshot *before, Arena *arena, const FileStep *step) {
    if (step->file >= before->count || step->old.record->document.frontmatter.exists ||
        !step->now.record->document.frontmatter.exists)
        return (Str){0};
    MigrationLimit limit = frontmatter_limit(before, arena, step->old.record);
    return limit.kind ? limit.cause : (Str){0};
}

static bool status_states(const Graph *graph, const Record *record, const Edge *edge) {
    EACH (const Relation, relation, record->relations)
        if (relation->statement->key == KEY_STATUS &&
            graph_edge_of(graph, record, relation) == edge)
            return true;
    return false;
}

/* Blames the edited ends of each edge of `one` that is not in `other`. A record that could not be
 * read had none to show. */
static void compare_edges(const Graph *one, const Graph *other, bool forwards,
                          RelationChange relations, bool *blamed) {
    EACH (Edge *const, at, one->edges) {
        const Edge *edge = *at;
        const Record *from = graph_node(other, edge->from)->record;
        const Record *to = graph_node(other, edge->to)->record;
        if ((from == edge->from && to == edge->to) ||
            (!forwards && (record_is_broken(from) || record_is_broken(to))))
            continue;
        const Edge *twin = graph_find(other, edge->relation, from, to);
        if (twin && (!forwards || twin->in_frontmatter || !edge->in_frontmatter))
            continue;
        if (relations == RELATIONS_FOLLOW_STATUS &&
            status_states(one, from != edge->from ? edge->from : edge->to, edge))
            continue;
        blamed[record_index(from)] |= from != edge->from;
        blamed[record_index(to)] |= to != edge->to;
    }
}

static void set_text(Transaction *transaction, FileId file, FileText text) {
    Snapshot *snapshot = &transaction->snapshot;
    transaction->records[file] = text.record;
    if (!text.record)
        snapshot->plain_files.items[file - snapshot->file_count] = text;
}

static FlawList take_step(Transaction *transaction, Arena *arena, FileSteps files,
                          RelationChange relations, Progress progress) {
    const Snapshot *before = &transaction->snapshot;
    parallel_for(transaction->arena, files.count, edit_file, &(StepJobs){transaction, files},
                 progress);
    FlawList flaws = {0};
    EACH (const FileStep, step, files) {
        Str reason = step->refusal ? str_of(refusal_reason(step->refusal))
                                   : frontmatter_fault(before, arena, step);
        if (reason.len)
            PUSH(arena, &flaws,
                 (Flaw){FLAW_MISREAD, step->file, .reason = reason,
                        .refusal = step->refusal ? step->refusal : REFUSED_WRONG});
    }
    if (flaws.count)
        return flaws;

    EACH (const FileStep, step, files)
        set_text(transaction, step->file, step->now);
    Snapshot after = project_snapshot(transaction->project, arena, transaction->records);
    after.plain_files = before->plain_files;
    bool *blamed = NEW_ARRAY(arena, bool, after.count);
    if (relations != RELATIONS_MAY_SHRINK)
        compare_edges(&before->graph, &after.graph, true, relations, blamed);
    if (relations == RELATIONS_STAY || relations == RELATIONS_MAY_SHRINK)
        compare_edges(&after.graph, &before->graph, false, relations, blamed);
    for (FileId file = 0; file < after.count; file++)
        if (blamed[file])
            PUSH(arena, &flaws,
                 (Flaw){FLAW_MISREAD, file, .reason = str_of(refusal_reason(REFUSED_BODY)),
                        .refusal = REFUSED_BODY});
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
    const Document *document = &transaction->records[file]->document;
    if (document_is_broken(document))
        return str_c(arena,
                     CONCAT(arena, STR("its frontmatter is invalid: "), document->problem.message));
    const char *obstacle = change.obstacle;
    EACH (const Edit, edit, change.edits)
        obstacle = obstacle ? obstacle : edit_obstacle(document, edit);
    if (obstacle || change.edits.count == 0)
        return obstacle;
    FileStep step = {file, snapshot_text(&transaction->snapshot, file), change.edits};
    FlawList flaws = take_step(transaction, arena, (FileSteps){&step, 1}, relations, (Progress){0});
    return flaws.count ? str_c(arena, flaws.items[0].reason) : NULL;
}

/* The edits of the fixes, file by file. */
static FileSteps steps_of(Arena *scratch, const Snapshot *snapshot, DiagnosticList fixes) {
    size_t most = 0;
    EACH (Diagnostic *const, fix, fixes)
        most += (*fix)->fix.count;
    FileSteps files = {NEW_ARRAY(scratch, FileStep, most), 0, most};
    Map by_path = {.arena = scratch};
    EACH (Diagnostic *const, fix, fixes) {
        EACH (const Operation, operation, (*fix)->fix) {
            void **slot = map_slot(&by_path, snapshot_file(snapshot, operation->file)->path);
            FileStep *step = *slot = *slot ? *slot : &files.items[files.count++];
            step->file = operation->file;
            step->old = snapshot_text(snapshot, operation->file);
            PUSH(scratch, &step->edits, operation->edit);
        }
    }
    return files;
}

FlawList transaction_fix(Transaction *transaction, Arena *arena, DiagnosticList fixes) {
    Arena scratch = {0};
    /* Mending a link brings out the relation that it states. */
    bool may_grow = fixes.items[0]->rule->stage == STAGE_NAMES;
    EACH (Diagnostic *const, fix, fixes)
        may_grow |= (*fix)->adds_a_relation;
    FlawList flaws =
        take_step(transaction, arena, steps_of(&scratch, &transaction->snapshot, fixes),
                  may_grow ? RELATIONS_MAY_GROW : RELATIONS_STAY,
                  progress_of(transaction->project->request->progress, "Repairing"));
    arena_free(&scratch);
    return flaws;
}

PatchList patches_of_fix(const Project *project, const Diagnostic *fix) {
    Arena *arena = project->workspace->arena;
    Arena scratch = {0};
    Diagnostic *own = arena_copy(&scratch, fix, sizeof *fix);
    Snapshot as_read = {&project->cache, .records = project->records,
                        .file_count = project_file_count(project) - project->plain_files.count,
                        .plain_files = project->plain_files};
    FileSteps files = steps_of(&scratch, &as_read, (DiagnosticList){&own, 1});
    PatchList patches = {0};
    EACH (FileStep, step, files) {
        if (read_back(project, &scratch, &scratch, step)) {
            patches.count = 0;
            break;
        }
        PUSH(arena, &patches,
             project_patch(project, step->file, splices_copy(arena, step->splices)));
    }
    arena_free(&scratch);
    return patches;
}
