#include "engine/plan.h"

/* Edits of one sort can share a key: thirty additions to a list take one pass. */
typedef enum { CLAIM_ALONE, CLAIM_TO_ADD, CLAIM_TO_REMOVE } Sharing;

typedef struct {
    Str key;
    const Statement *statement;
    Sharing sharing;
    bool edits_a_field; /* in the body */
    bool replaces_text; /* the two cannot be verified in one step */
} Claim;

typedef VEC(Claim) ClaimList;

static Claim claim_of(const Edit *edit) {
    Claim claim = {.statement = edit->statement, .edits_a_field = edit_is_in_body(edit)};
    if (!edit->statement || edit->kind == EDIT_RENAME)
        claim.key = str_of(edit->key);
    if (edit->kind == EDIT_REPLACE_TEXT) /* Each has a span to itself. */
        return (Claim){STR("text"), .sharing = CLAIM_TO_ADD, .replaces_text = true};
    if (edit->kind == EDIT_ADD_ITEM || edit->kind == EDIT_SET_ITEM || edit->kind == EDIT_ADD_LINK)
        claim.sharing = CLAIM_TO_ADD;
    else if (edit->kind == EDIT_REMOVE_ITEM)
        claim.sharing = CLAIM_TO_REMOVE;
    return claim;
}

static const Claim *find_rival(ClaimList claims, Claim claim) {
    EACH (const Claim, held, claims)
        if ((claim.statement && claim.statement == held->statement) ||
            (claim.key.len && str_equal(claim.key, held->key)) ||
            (claim.replaces_text && held->edits_a_field) ||
            (claim.edits_a_field && held->replaces_text))
            return held;
    return NULL;
}

static bool collides(const ClaimList *claims, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix) {
        Claim claim = claim_of(&operation->edit);
        const Claim *rival = find_rival(claims[operation->file], claim);
        if (rival && (claim.sharing == CLAIM_ALONE || claim.sharing != rival->sharing ||
                      claim.replaces_text != rival->replaces_text))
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
    FollowUp follow_up; /* zeroed for a repair */
    Plan *plan;
    Arena graph_arena; /* of the transaction's snapshot */
    size_t passes;
    FileId first_fixed;
    HeldWords held;
} Planner;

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
    /* Each refusal is stricter than the last, so the plan cannot start over for ever. */
    EACH (const Flaw, flaw, flaws)
        plan->refusals[flaw->file] =
            plan->refusals[flaw->file] == flaw->refusal ? REFUSED_WRONG : flaw->refusal;
    arena_free(&planner->graph_arena);
    planner->graph_arena = graph_arena;
    return flaws.count ? PLAN_STARTS_OVER : PLAN_GOES_ON;
}

/* A record that fails a demand is first tried without its supersessions. */
static PlanState settle(Plan *plan) {
    FlawList flaws = transaction_verify_demands(&plan->transaction);
    EACH (const Flaw, flaw, flaws)
        plan->refusals[flaw->file] =
            plan->refusals[flaw->file] ? REFUSED_UNWANTED : REFUSED_UNPAIRED;
    return flaws.count ? PLAN_STARTS_OVER : PLAN_SETTLED;
}

/* Makes the fixes of the first stage that has any. Only the first pass, whose diagnostics are
 * shown, needs the later stages too. */
static PlanState run_pass(Planner *planner) {
    const Project *project = planner->project;
    FollowUp follow_up = planner->follow_up;
    Plan *plan = planner->plan;
    bool is_first = planner->passes == 0;
    Arena arena = {0};
    Check check = diagnose_start(project, &arena, &plan->transaction.snapshot, plan->refusals);
    check.heeded = follow_up.heeded;
    DiagnosticList fixes = {0};
    EACH_IN (const Stage, stage, STAGES) {
        size_t first = check.diagnostics.count;
        if (fixes.count == 0 || is_first)
            diagnose_stage(project, &check, *stage);
        if (fixes.count || check.diagnostics.count == first)
            continue;
        DiagnosticList found = {check.diagnostics.items + first, check.diagnostics.count - first};
        if (follow_up.sift)
            follow_up.sift(follow_up.context, found);
        fixes = choose_fixes(&arena, found, project);
    }
    if (!planner->held.reader && !follow_up.sift) {
        planner->held = diagnose_held_words(project, &check);
        planner->held.words = str_copy(project->workspace->arena, planner->held.words);
    }
    plan->as_is = is_first ? check.diagnostics : plan->as_is;
    plan->remaining = check.diagnostics;
    plan->tally = check.tally;
    PlanState state = PLAN_SETTLED;
    if (fixes.count)
        state = apply(planner, fixes);
    else if (!follow_up.sift) /* A command has its own answer to each flaw. */
        state = settle(plan);
    if (is_first || state == PLAN_SETTLED)
        arena_adopt(&plan->arena, &arena);
    arena_free(&arena);
    return state;
}

static HeldWords plan_fixes(const Project *project, FollowUp follow_up, Plan *plan) {
    size_t count = project_file_count(project);
    Arena arena = {0};
    Refusal *refusals = NEW_ARRAY(&arena, Refusal, count);
    Planner planner = {0};
    for (PlanState state = PLAN_STARTS_OVER; state == PLAN_STARTS_OVER;) {
        plan_free(plan);
        planner = (Planner){project, follow_up, plan};
        plan->refusals = refusals;
        plan->transaction = follow_up.transaction
                                ? transaction_fork(&plan->arena, *follow_up.transaction)
                                : transaction_begin(&plan->arena, project,
                                                    project_snapshot(project, &planner.graph_arena,
                                                                     project->records));
        plan->files = NEW_ARRAY(&plan->arena, FixedFile, count);
        for (FileId file = 0; file < count; file++)
            plan->files[file].partner = file;
        do
            state = run_pass(&planner);
        while (state == PLAN_GOES_ON);
        arena_adopt(&plan->arena, &planner.graph_arena);
    }
    arena_adopt(&plan->arena, &arena);
    for (FileId file = 0; file < count; file++)
        if (plan->transaction.splices[file].count)
            PUSH(&plan->arena, &plan->changed, file);
    return planner.held;
}

/* Under --changed, a file that the plan mends is a changed one from then on. Unless its own fixes
 * are planned too, a second run would have more to do. */
static bool select_mended(const Project *project, const Plan *plan) {
    const Request *request = project->request;
    Workspace *workspace = project->workspace;
    bool any = false;
    EACH (const FileId, id, plan->changed) {
        File *file = &workspace->files.files.items[*id];
        if (request->changed && !request->only_reports && !file->selected &&
            workspace_names(workspace, file->path))
            any = file->selected = true;
    }
    return any;
}

void plan_make(Project *project, Plan *plan) {
    *plan = (Plan){0};
    project->held = plan_fixes(project, (FollowUp){0}, plan);
    if (project->held.reader)
        project_adopt_style(project);
    for (bool again = project->held.reader; again || select_mended(project, plan); again = false)
        plan_fixes(project, (FollowUp){0}, plan);
}

DiagnosticList plan_follow_up(FollowUp follow_up) {
    Transaction *transaction = follow_up.transaction;
    Arena *arena = transaction->arena;
    Plan plan = {0};
    plan_fixes(transaction->project, follow_up, &plan);
    arena_adopt(arena, &plan.arena);
    *transaction = plan.transaction;
    transaction->arena = arena;
    return plan.remaining;
}

void plan_free(Plan *plan) {
    arena_free(&plan->arena);
    *plan = (Plan){0};
}
