#include "engine/plan.h"

#include "engine/choose.h"
#include "engine/diagnose.h"
#include "engine/revise.h"
#include "engine/shortfall.h"

/* A fix waits only for those of the same key, so real plans take a handful. */
enum { MAX_PASSES = 32 };

typedef enum { PLAN_SETTLED, PLAN_GOES_ON, PLAN_STARTS_OVER } Outcome;

typedef struct {
    const Project *project;
    Plan *plan;
    Arena graph_arena;
    Graph graph; /* the last pass's, to compare with the next */
    Map reworded[2];
    size_t passes;
    FileId first_fixed;
    bool mended_links; /* the last pass did, which brings out the relations that they state */
} Planner;

/* Each refusal is stricter than the last, so the plan cannot start over for ever. */
static void refuse(Plan *plan, FileId file, Refusal refusal) {
    plan->refusals[file] = plan->refusals[file] == refusal ? REFUSED_WRONG : refusal;
}

FileId plan_group(Plan *plan, FileId file) {
    Version *versions = plan->versions;
    while (versions[file].partner != file)
        file = versions[file].partner = versions[versions[file].partner].partner;
    return file;
}

static void join(Planner *planner, FileId file, FileId other) {
    Plan *plan = planner->plan;
    FileId group = plan_group(plan, other);
    plan->versions[plan_group(plan, file)].partner = group;
    plan->versions[file].has_fix = true;
    plan->versions[file].has_later_fix |= planner->passes > 0;
}

/* A fix that only an earlier one calls for belongs with that, which is in a related record. */
static FileId cause_of(const Planner *planner, FileId file) {
    const Version *versions = planner->plan->versions;
    if (planner->passes == 0 || versions[file].has_fix)
        return file;
    if (file >= planner->graph.nodes.count)
        return planner->first_fixed;
    const Node *node = &planner->graph.nodes.items[file];
    const EdgeList sides[] = {node->in, node->out};
    EACH_IN (const EdgeList, edges, sides)
        EACH (Edge *const, edge, *edges)
            if (versions[record_index(edge_other(*edge, node->record))].has_fix)
                return record_index(edge_other(*edge, node->record));
    return planner->first_fixed;
}

typedef struct {
    FileId file;
    VEC(const Edit *) edits;
    Refusal refusal;
} Task;

typedef struct {
    const Planner *planner;
    VEC(Task) tasks;
} Work;

static void run_task(void *context, size_t index, Arena *arena) {
    const Work *work = context;
    Task *task = &work->tasks.items[index];
    Plan *plan = work->planner->plan;
    Arena scratch = {0};
    EditList edits = {0};
    EACH (const Edit *const, edit, task->edits)
        PUSH(&scratch, &edits, **edit);
    Revision revision =
        revise(work->planner->project, arena, &scratch, plan->records[task->file], edits);
    task->refusal = revision.refusal;
    if (!revision.refusal) {
        Version *version = &plan->versions[task->file];
        version->splices = splices_compose(arena, version->splices, revision.splices,
                                           revision.record->document.text);
        plan->records[task->file] = revision.record;
    }
    arena_free(&scratch);
}

static Outcome apply(Planner *planner, DiagnosticList fixes) {
    Plan *plan = planner->plan;
    Arena scratch = {0};
    Work work = {planner};
    size_t *place =
        NEW_ARRAY(&scratch, size_t, project_file_count(planner->project)); /* plus one */
    planner->mended_links = fixes.items[0]->rule->stage == STAGE_NAMES;
    planner->first_fixed = planner->passes ? planner->first_fixed : fixes.items[0]->file;
    EACH (Diagnostic *const, fix, fixes) {
        (*fix)->applied = true;
        join(planner, (*fix)->file, cause_of(planner, (*fix)->file));
        EACH (const Operation, operation, (*fix)->fix) {
            if (!place[operation->file]) {
                PUSH(&scratch, &work.tasks, (Task){operation->file});
                place[operation->file] = work.tasks.count;
            }
            PUSH(&scratch, &work.tasks.items[place[operation->file] - 1].edits, &operation->edit);
            join(planner, operation->file, (*fix)->file);
        }
    }
    parallel_for(&plan->arena, work.tasks.count, run_task, &work,
                 progress_of(planner->project->request->progress, "Repairing"));

    Outcome outcome = PLAN_GOES_ON;
    EACH (const Task, task, work.tasks) {
        if (!task->refusal && planner->passes < MAX_PASSES)
            continue;
        refuse(plan, task->file, task->refusal ? task->refusal : REFUSED_WRONG);
        outcome = PLAN_STARTS_OVER;
    }
    plan->fixes += fixes.count;
    planner->passes++;
    arena_free(&scratch);
    return outcome;
}

/* Whether each edge of `one` is in `other`. A record that could not be read had none to show. */
static bool has_all_edges(const Graph *one, const Graph *other, bool forwards, bool *blamed) {
    bool ok = true;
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
        blamed[record_index(from)] |= from != edge->from;
        blamed[record_index(to)] |= to != edge->to;
        ok = false;
    }
    return ok;
}

/* No relation may be lost, be invented, or fall back into the body. */
static bool relations_survive(Planner *planner, Arena *scratch, const Graph *after) {
    bool *blamed = NEW_ARRAY(scratch, bool, after->nodes.count);
    if (has_all_edges(&planner->graph, after, true, blamed) &&
        (planner->mended_links || has_all_edges(after, &planner->graph, false, blamed)))
        return true;
    for (FileId file = 0; file < after->nodes.count; file++)
        if (blamed[file])
            refuse(planner->plan, file, REFUSED_BODY);
    return false;
}

static bool meets_demands(Planner *planner, const Snapshot *result) {
    Refusal *refusals = planner->plan->refusals;
    FileIdList files = shortfalls_find(&planner->graph_arena, result, planner->project->records);
    EACH (const FileId, file, files)
        refusals[*file] = refusals[*file] ? REFUSED_UNWANTED : REFUSED_UNPAIRED;
    return files.count == 0;
}

static void note_rewordings(Planner *planner, DiagnosticList diagnostics) {
    EACH (Diagnostic *const, diagnostic, diagnostics) {
        Rewording rewording = (*diagnostic)->rewording;
        if (rewording.old_words.len && (*diagnostic)->fix.count &&
            map_add(&planner->reworded[rewording.is_reference_style], rewording.old_words))
            PUSH(&planner->plan->arena, &planner->plan->rewordings, rewording);
    }
}

/* A fix relies on what the records related to its own say. */
static void list_changes(Planner *planner) {
    Plan *plan = planner->plan;
    bool *noted = NEW_ARRAY(&planner->graph_arena, bool, project_file_count(planner->project));
    EACH (Edge *const, edge, planner->graph.edges) {
        FileId from = record_index((*edge)->from);
        FileId to = record_index((*edge)->to);
        noted[from] |= plan->versions[to].splices.count > 0;
        noted[to] |= plan->versions[from].splices.count > 0;
    }
    for (FileId file = 0; file < project_file_count(planner->project); file++) {
        if (plan->versions[file].splices.count)
            PUSH(&plan->arena, &plan->changed, file);
        else if (noted[file] && !plan->records[file]->document.problem.is_limit)
            PUSH(&plan->arena, &plan->relied_on, file);
    }
}

/* The fixes of the first stage that has any. Only the first pass, whose diagnostics are shown,
 * needs the later stages too. */
static DiagnosticList check_and_choose(const Planner *planner, Check *check) {
    DiagnosticList fixes = {0};
    EACH_IN (const Stage, stage, STAGES) {
        if (fixes.count == 0 || planner->passes == 0)
            diagnose_stage(planner->project, check, *stage);
        if (fixes.count == 0)
            fixes = choose_fixes(check->arena, check->diagnostics, planner->project);
    }
    return fixes;
}

static Outcome run_pass(Planner *planner) {
    Plan *plan = planner->plan;
    Arena graph_arena = {0};
    Snapshot snapshot = project_snapshot(planner->project, &graph_arena, plan->records);
    bool sound = planner->passes == 0 || relations_survive(planner, &graph_arena, &snapshot.graph);
    arena_free(&planner->graph_arena);
    planner->graph_arena = graph_arena;
    planner->graph = snapshot.graph;
    if (!sound)
        return PLAN_STARTS_OVER;

    Arena arena = {0};
    Check check = diagnose_start(planner->project, &arena, &snapshot, plan->refusals);
    DiagnosticList fixes = check_and_choose(planner, &check);
    bool is_first = planner->passes == 0;
    note_rewordings(planner, check.diagnostics);
    plan->as_is = is_first ? check.diagnostics : plan->as_is;
    plan->remaining = check.diagnostics;
    plan->tally = check.tally;
    Outcome outcome = fixes.count ? apply(planner, fixes) : PLAN_SETTLED;
    if (outcome == PLAN_SETTLED && !is_first && !meets_demands(planner, &snapshot))
        outcome = PLAN_STARTS_OVER;
    if (is_first || outcome == PLAN_SETTLED)
        arena_adopt(&plan->arena, &arena);
    arena_free(&arena);
    return outcome;
}

static void start(const Project *project, Plan *plan) {
    size_t count = project_file_count(project);
    plan->records = arena_copy(&plan->arena, project->records, count * sizeof(Record *));
    plan->versions = NEW_ARRAY(&plan->arena, Version, count);
    for (FileId file = 0; file < count; file++)
        plan->versions[file].partner = file;
}

static Outcome attempt(const Project *project, Plan *plan, Refusal *refusals) {
    *plan = (Plan){0};
    plan->refusals = refusals;
    start(project, plan);
    Planner planner = {project, plan, .reworded = {{&plan->arena}, {&plan->arena}}};
    Outcome outcome = PLAN_GOES_ON;
    while (outcome == PLAN_GOES_ON)
        outcome = run_pass(&planner);
    if (outcome == PLAN_SETTLED)
        list_changes(&planner);
    arena_free(&planner.graph_arena);
    return outcome;
}

void plan_make(const Project *project, Plan *plan) {
    Arena arena = {0};
    Refusal *refusals = NEW_ARRAY(&arena, Refusal, project_file_count(project));
    while (attempt(project, plan, refusals) == PLAN_STARTS_OVER)
        plan_free(plan);
    arena_adopt(&plan->arena, &arena);
}

bool plan_admits(const Project *project, const Graph *graph, const Diagnostic *fix) {
    Plan plan = {0};
    Planner planner = {project, &plan, .graph = *graph};
    Arena *scratch = &planner.graph_arena;
    plan.refusals = NEW_ARRAY(scratch, Refusal, project_file_count(project));
    start(project, &plan);
    Diagnostic *copy = arena_copy(scratch, fix, sizeof *fix);
    bool admits = apply(&planner, (DiagnosticList){&copy, 1}) == PLAN_GOES_ON;
    if (admits) {
        Snapshot result = project_snapshot(project, scratch, plan.records);
        admits =
            relations_survive(&planner, scratch, &result.graph) && meets_demands(&planner, &result);
    }
    arena_free(scratch);
    plan_free(&plan);
    return admits;
}

void plan_free(Plan *plan) {
    arena_free(&plan->arena);
    *plan = (Plan){0};
}
