/* The plan as fixes that a program can apply singly or all together, for SARIF. */
#include "engine/session.h"

/* A fix on its own costs a reading of each file that it edits. These bound that work for a file,
 * so that one with thousands of fixes is not read once for each. */
enum { FIXES_WORTH_PARTING = 32, REREAD_MAX_BYTES = 4 * 1024 * 1024 };

typedef struct {
    size_t planned;        /* edits */
    size_t unsafe;         /* fixes that have been tried */
    SpliceList separately; /* what the planned fixes do to it, each on its own */
    PatchSet *joint;       /* in the first file of a plan_group: all of their changes */
    bool joint_is_given;
} Tally;

static bool affords_unsafe_fix(const Project *project, Tally *tallies,
                               const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix)
        if (tallies[operation->file].unsafe *
                project_file(project, operation->file)->content.text.len >
            REREAD_MAX_BYTES)
            return false;
    EACH (const Operation, operation, diagnostic->fix)
        if (operation == diagnostic->fix.items || operation[-1].file != operation->file)
            tallies[operation->file].unsafe++;
    return true;
}

static void patch_separately(RootPlan *root_plan, Arena *scratch, Tally *tallies,
                             Finding *finding) {
    const Project *project = &root_plan->project;
    const Diagnostic *diagnostic = finding->diagnostic;
    PatchSet *joint = tallies[plan_group(&root_plan->plan, diagnostic->file)].joint;
    bool is_part = diagnostic->applied && joint && !joint->is_joint;
    bool is_unsafe = !finding->shown.planned && diagnostic->safety == FIX_UNSAFE;
    if (!is_part && !(is_unsafe && affords_unsafe_fix(project, tallies, diagnostic)))
        return;
    PatchSet own = {patches_of_fix(project, diagnostic)};
    if (own.patches.count)
        finding->fix = arena_copy(project->workspace->arena, &own, sizeof own);
    if (!is_part)
        return;
    joint->is_joint |= !finding->fix;
    EACH (const Patch, patch, own.patches) {
        joint->is_joint |= root_plan->plan.transaction.splices[patch->file].count == 0;
        EACH (const Splice, splice, patch->splices)
            PUSH(scratch, &tallies[patch->file].separately, *splice);
    }
}

/* Fixes that land on one spot depend on their order, and those that share a list may be merged into
 * something other than their sum. Only the plan knows the result then. */
static bool add_up_to(SpliceList splices, const Patch *planned) {
    Arena scratch = {0};
    size_t count = splices.count;
    bool ok = splices_sort(&scratch, &splices) && splices.count == count;
    for (size_t i = 1; ok && i < splices.count; i++)
        ok = splices.items[i - 1].span.start < splices.items[i].span.start;
    ok = ok && str_equal(splices_apply(&scratch, planned->text, splices),
                         splices_apply(&scratch, planned->text, planned->splices));
    arena_free(&scratch);
    return ok;
}

static void add_patches(RootPlan *root_plan, Finding *findings) {
    const Project *project = &root_plan->project;
    Plan *plan = &root_plan->plan;
    Arena *arena = project->workspace->arena;
    Arena scratch = {0};
    Tally *tallies = NEW_ARRAY(&scratch, Tally, project_file_count(project));
    EACH (Diagnostic *const, diagnostic, plan->as_is)
        EACH (const Operation, operation, (*diagnostic)->fix)
            tallies[operation->file].planned += (*diagnostic)->applied;
    EACH (const FileId, file, plan->changed) {
        Tally *group = &tallies[plan_group(plan, *file)];
        PatchSet *joint = group->joint = group->joint ? group->joint : NEW(arena, PatchSet);
        joint->is_joint |=
            plan->files[*file].has_later_fix || tallies[*file].planned > FIXES_WORTH_PARTING;
        PUSH(arena, &joint->patches,
             project_patch(project, *file, plan->transaction.splices[*file]));
    }
    for (size_t i = root_plan->findings.start; i < root_plan->findings.end; i++)
        patch_separately(root_plan, &scratch, tallies, &findings[i]);
    for (FileId file = 0; file < project_file_count(project); file++) {
        PatchSet *joint = tallies[file].joint;
        for (size_t i = 0; joint && !joint->is_joint && i < joint->patches.count; i++)
            joint->is_joint = !add_up_to(tallies[joint->patches.items[i].file].separately,
                                         &joint->patches.items[i]);
    }
    /* A joint set stands on the first of its findings. */
    for (size_t i = root_plan->findings.start; i < root_plan->findings.end; i++) {
        Tally *group = &tallies[plan_group(plan, findings[i].diagnostic->file)];
        if (!findings[i].shown.planned || !group->joint || !group->joint->is_joint)
            continue;
        findings[i].fix = group->joint_is_given ? NULL : group->joint;
        group->joint_is_given = true;
    }
    arena_free(&scratch);
}

void run_add_patches(adrfix *run) {
    EACH (RootPlan, root_plan, run->roots)
        if (!run->result.written)
            add_patches(root_plan, run->result.findings.items);
}
