#include "engine/plan.h"

#include "engine/diagnose.h"

/* Edits of one sort can share a key: thirty additions to a list take one pass. */
typedef enum { CLAIM_ALONE, CLAIM_TO_ADD, CLAIM_TO_REMOVE } Sharing;

typedef struct {
    Str key;
    const Statement *statement;
    Sharing sharing;
} Claim;

typedef VEC(Claim) ClaimList;

static Claim claim_of(const Edit *edit) {
    Claim claim = {.statement = edit->statement};
    if (!edit->statement || edit->kind == EDIT_RENAME)
        claim.key = str_of(edit->key);
    if (edit->kind == EDIT_REPLACE_TEXT) /* Each has a span to itself. */
        return (Claim){STR("text"), .sharing = CLAIM_TO_ADD};
    if (edit->kind == EDIT_ADD_ITEM || edit->kind == EDIT_SET_ITEM || edit->kind == EDIT_ADD_LINK)
        claim.sharing = CLAIM_TO_ADD;
    else if (edit->kind == EDIT_REMOVE_ITEM)
        claim.sharing = CLAIM_TO_REMOVE;
    return claim;
}

static const Claim *find_rival(ClaimList claims, Claim claim) {
    EACH (const Claim, held, claims)
        if ((claim.statement && claim.statement == held->statement) ||
            (claim.key.len && str_equal(claim.key, held->key)))
            return held;
    return NULL;
}

static bool collides(const ClaimList *claims, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix) {
        Claim claim = claim_of(&operation->edit);
        const Claim *rival = find_rival(claims[operation->file], claim);
        if (rival && (claim.sharing == CLAIM_ALONE || claim.sharing != rival->sharing))
            return true;
    }
    return false;
}

static bool is_allowed(const Project *project, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix)
        if (project->request->edits_only_buffers &&
            !files_buffer_of(&project->workspace->files, operation->file))
            return false;
    return diagnostic->safety == FIX_SAFE ||
           (diagnostic->safety == FIX_UNSAFE && project->request->unsafe_fixes);
}

/* Those in scope that are allowed, less those that touch what an earlier one has claimed. */
static DiagnosticList choose_fixes(Arena *arena, DiagnosticList diagnostics,
                                   const Project *project) {
    DiagnosticList fixes = {0};
    Arena scratch = {0};
    ClaimList *claims = NULL;
    EACH (Diagnostic *const, at, diagnostics) {
        Diagnostic *diagnostic = *at;
        if (!diagnostic->in_scope || !is_allowed(project, diagnostic))
            continue;
        claims = claims ? claims : NEW_ARRAY(&scratch, ClaimList, project_file_count(project));
        if (collides(claims, diagnostic))
            continue;
        PUSH(arena, &fixes, diagnostic);
        EACH (const Operation, operation, diagnostic->fix)
            if (!find_rival(claims[operation->file], claim_of(&operation->edit)))
                PUSH(&scratch, &claims[operation->file], claim_of(&operation->edit));
    }
    arena_free(&scratch);
    return fixes;
}

/* A fix waits only for those of the same key, so real plans take a handful. */
enum { MAX_PASSES = 32 };

typedef enum { PLAN_SETTLED, PLAN_GOES_ON, PLAN_STARTS_OVER } PlanState;

typedef struct {
    const Project *project;
    Plan *plan;
    Arena graph_arena; /* of the transaction's snapshot */
    size_t passes;
    FileId first_fixed;
} Planner;

/* Each refusal is stricter than the last, so the plan cannot start over for ever. */
static void refuse(Plan *plan, FileId file, Refusal refusal) {
    plan->refusals[file] = plan->refusals[file] == refusal ? REFUSED_WRONG : refusal;
}

FileId plan_group(Plan *plan, FileId file) {
    FixedFile *files = plan->files;
    while (files[file].partner != file)
        file = files[file].partner = files[files[file].partner].partner;
    return file;
}

static void join(Planner *planner, FileId file, FileId other) {
    Plan *plan = planner->plan;
    FileId group = plan_group(plan, other);
    plan->files[plan_group(plan, file)].partner = group;
    plan->files[file].has_fix = true;
    plan->files[file].has_later_fix |= planner->passes > 0;
}

/* A fix that only an earlier one calls for belongs with that, which is in a related record. */
static FileId cause_of(const Planner *planner, FileId file) {
    const FixedFile *files = planner->plan->files;
    const Graph *graph = &planner->plan->transaction.snapshot.graph;
    if (planner->passes == 0 || files[file].has_fix)
        return file;
    if (file >= graph->nodes.count)
        return planner->first_fixed;
    const Node *node = &graph->nodes.items[file];
    const EdgeList sides[] = {node->in, node->out};
    EACH_IN (const EdgeList, edges, sides)
        EACH (Edge *const, edge, *edges)
            if (files[record_index(edge_other(*edge, node->record))].has_fix)
                return record_index(edge_other(*edge, node->record));
    return planner->first_fixed;
}

static PlanState apply(Planner *planner, DiagnosticList fixes) {
    Plan *plan = planner->plan;
    if (planner->passes == 0)
        planner->first_fixed = fixes.items[0]->file;
    EACH (Diagnostic *const, fix, fixes) {
        (*fix)->applied = true;
        join(planner, (*fix)->file, cause_of(planner, (*fix)->file));
        EACH (const Operation, operation, (*fix)->fix) {
            join(planner, operation->file, (*fix)->file);
            if (planner->passes == MAX_PASSES)
                plan->refusals[operation->file] = REFUSED_WRONG;
        }
    }
    if (planner->passes++ == MAX_PASSES)
        return PLAN_STARTS_OVER;
    Arena graph_arena = {0};
    FlawList flaws = transaction_fix(&plan->transaction, &graph_arena, fixes);
    EACH (const Flaw, flaw, flaws)
        refuse(plan, flaw->file, flaw->refusal);
    arena_free(&planner->graph_arena);
    planner->graph_arena = graph_arena;
    return flaws.count ? PLAN_STARTS_OVER : PLAN_GOES_ON;
}

/* A record that fails a demand is first tried without its supersessions. */
static PlanState settle(Plan *plan) {
    FlawList flaws = transaction_verify(&plan->transaction);
    EACH (const Flaw, flaw, flaws)
        plan->refusals[flaw->file] =
            plan->refusals[flaw->file] ? REFUSED_UNWANTED : REFUSED_UNPAIRED;
    return flaws.count ? PLAN_STARTS_OVER : PLAN_SETTLED;
}

/* A fix relies on what the records related to its own say. */
static void list_changes(Planner *planner) {
    Plan *plan = planner->plan;
    const SpliceList *splices = plan->transaction.splices;
    bool *noted = NEW_ARRAY(&planner->graph_arena, bool, project_file_count(planner->project));
    EACH (Edge *const, edge, plan->transaction.snapshot.graph.edges) {
        FileId from = record_index((*edge)->from);
        FileId to = record_index((*edge)->to);
        noted[from] |= splices[to].count > 0;
        noted[to] |= splices[from].count > 0;
    }
    for (FileId file = 0; file < project_file_count(planner->project); file++) {
        if (splices[file].count)
            PUSH(&plan->arena, &plan->changed, file);
        else if (noted[file] && !plan->transaction.records[file]->document.problem.is_limit)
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

static PlanState run_pass(Planner *planner) {
    Plan *plan = planner->plan;
    Arena arena = {0};
    Check check =
        diagnose_start(planner->project, &arena, &plan->transaction.snapshot, plan->refusals);
    DiagnosticList fixes = check_and_choose(planner, &check);
    bool is_first = planner->passes == 0;
    if (!plan->held.reader) {
        plan->held = diagnose_held_words(planner->project, &check);
        plan->held.words = str_copy(planner->project->workspace->arena, plan->held.words);
    }
    plan->as_is = is_first ? check.diagnostics : plan->as_is;
    plan->remaining = check.diagnostics;
    plan->tally = check.tally;
    PlanState state = fixes.count ? apply(planner, fixes) : settle(plan);
    if (is_first || state == PLAN_SETTLED)
        arena_adopt(&plan->arena, &arena);
    arena_free(&arena);
    return state;
}

static PlanState attempt(const Project *project, Plan *plan, Refusal *refusals) {
    *plan = (Plan){0};
    plan->refusals = refusals;
    Planner planner = {project, plan};
    plan->transaction = transaction_begin(
        &plan->arena, project, project_snapshot(project, &planner.graph_arena, project->records));
    plan->files = NEW_ARRAY(&plan->arena, FixedFile, project_file_count(project));
    for (FileId file = 0; file < project_file_count(project); file++)
        plan->files[file].partner = file;
    PlanState state = PLAN_GOES_ON;
    while (state == PLAN_GOES_ON)
        state = run_pass(&planner);
    if (state == PLAN_SETTLED)
        list_changes(&planner);
    arena_adopt(&plan->arena, &planner.graph_arena);
    return state;
}

void plan_make(const Project *project, Plan *plan) {
    Arena arena = {0};
    Refusal *refusals = NEW_ARRAY(&arena, Refusal, project_file_count(project));
    while (attempt(project, plan, refusals) == PLAN_STARTS_OVER)
        plan_free(plan);
    arena_adopt(&plan->arena, &arena);
}

void plan_free(Plan *plan) {
    arena_free(&plan->arena);
    *plan = (Plan){0};
}
