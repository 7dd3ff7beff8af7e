#include "engine/findings.h"

/* Files whose changes must be made together. */
typedef struct {
    PatchSet joint;
    bool given;
} Group;

static Patch patch_of(const Workspace *workspace, FileChange change) {
    return (Patch){workspace_show(workspace, workspace->arena, change.path), change.old.text,
                   change.splices};
}

PatchList patches_of_fix(const Project *project, const Diagnostic *diagnostic) {
    const Workspace *workspace = project->workspace;
    FileChangeList changes = transaction_preview(workspace->arena, project, diagnostic);
    PatchList patches = {0};
    EACH (const FileChange, change, changes)
        PUSH(workspace->arena, &patches, patch_of(workspace, *change));
    return patches;
}

/* A fix on its own costs a reading of each file that it edits. These bound that work for a file,
 * so that one with thousands of fixes is not read once for each. */
enum { FIXES_WORTH_PARTING = 32, REREAD_MAX_BYTES = 4 * 1024 * 1024 };

typedef struct {
    size_t planned;        /* edits */
    size_t unsafe;         /* fixes that have been tried */
    SpliceList separately; /* what the planned fixes do to it, each on its own */
} Tally;

typedef struct {
    const Project *project;
    Plan *plan;
    Arena *scratch;
    Group *groups;
    Tally *tallies;
    Map by_path; /* of a patch, to its file's tally */
} Patcher;

static Str text_of(const Patcher *patcher, FileId file) {
    return files_get(&patcher->project->workspace->files, file)->content.text;
}

static PatchSet *joint_of(const Patcher *patcher, FileId file) {
    return &patcher->groups[plan_group(patcher->plan, file)].joint;
}

static void find_groups(Patcher *patcher) {
    const Plan *plan = patcher->plan;
    EACH (Diagnostic *const, diagnostic, plan->as_is)
        EACH (const Operation, operation, (*diagnostic)->fix)
            patcher->tallies[operation->file].planned += (*diagnostic)->applied;
    EACH (const FileId, file, plan->changed) {
        PatchSet *joint = joint_of(patcher, *file);
        joint->is_joint |= plan->files[*file].has_later_fix ||
                           patcher->tallies[*file].planned > FIXES_WORTH_PARTING;
        Patch patch =
            patch_of(patcher->project->workspace, transaction_change(&plan->transaction, *file));
        PUSH(patcher->project->workspace->arena, &joint->patches, patch);
        *map_slot(&patcher->by_path, patch.path) = &patcher->tallies[*file];
    }
}

static bool affords_unsafe_fix(Patcher *patcher, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix)
        if (patcher->tallies[operation->file].unsafe * text_of(patcher, operation->file).len >
            REREAD_MAX_BYTES)
            return false;
    EACH (const Operation, operation, diagnostic->fix)
        if (operation == diagnostic->fix.items || operation[-1].file != operation->file)
            patcher->tallies[operation->file].unsafe++;
    return true;
}

static const PatchSet *own_patches(const Project *project, const Diagnostic *diagnostic) {
    PatchSet own = {patches_of_fix(project, diagnostic)};
    return own.patches.count ? arena_copy(project->workspace->arena, &own, sizeof own) : NULL;
}

static void patch_separately(Patcher *patcher, Finding *finding) {
    const Diagnostic *diagnostic = finding->diagnostic;
    if (!finding->shown.planned && diagnostic->safety == FIX_UNSAFE) {
        if (affords_unsafe_fix(patcher, diagnostic))
            finding->fix = own_patches(patcher->project, diagnostic);
        return;
    }
    PatchSet *joint = joint_of(patcher, diagnostic->file);
    if (!diagnostic->applied || joint->is_joint)
        return;
    finding->fix = own_patches(patcher->project, diagnostic);
    joint->is_joint |= !finding->fix;
    if (!finding->fix)
        return;
    EACH (const Patch, patch, finding->fix->patches) {
        Tally *tally = map_get(&patcher->by_path, patch->path);
        joint->is_joint |= !tally;
        if (tally)
            EACH (const Splice, splice, patch->splices)
                PUSH(patcher->scratch, &tally->separately, *splice);
    }
}

/* Fixes that land on one spot depend on their order, and those that share a list may be merged into
 * something other than their sum. Only the plan knows the result then. */
static bool add_up_to_the_plan(const Patcher *patcher, FileId file) {
    Arena scratch = {0};
    SpliceList splices = patcher->tallies[file].separately;
    size_t count = splices.count;
    bool ok = splices_sort(&scratch, &splices) && splices.count == count;
    for (size_t i = 1; ok && i < splices.count; i++)
        ok = splices.items[i - 1].span.start < splices.items[i].span.start;
    Str text = text_of(patcher, file);
    ok = ok && str_equal(splices_apply(&scratch, text, splices),
                         splices_apply(&scratch, text, patcher->plan->transaction.splices[file]));
    arena_free(&scratch);
    return ok;
}

void findings_add_patches(const Project *project, Plan *plan, FindingList findings) {
    Arena scratch = {0};
    size_t files = project_file_count(project);
    Group *groups = NEW_ARRAY(project->workspace->arena, Group, files);
    Patcher patcher = {project,   plan, &scratch, groups, NEW_ARRAY(&scratch, Tally, files),
                       {&scratch}};
    find_groups(&patcher);
    EACH (Finding, finding, findings)
        patch_separately(&patcher, finding);
    EACH (const FileId, file, plan->changed) {
        PatchSet *joint = joint_of(&patcher, *file);
        joint->is_joint = joint->is_joint || !add_up_to_the_plan(&patcher, *file);
    }
    arena_free(&scratch);
    /* A joint set stands on the first of its findings. */
    EACH (Finding, finding, findings) {
        Group *group = &groups[plan_group(plan, finding->diagnostic->file)];
        if (!finding->shown.planned || !group->joint.is_joint)
            continue;
        finding->fix = group->given ? NULL : &group->joint;
        group->given = true;
    }
}
