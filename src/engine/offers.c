#include "engine/offers.h"

/* Files whose changes must be made together. */
typedef struct {
    Offer joint;
    bool given;
} Group;

static Patch patch_of(const Workspace *workspace, FileChange change) {
    return (Patch){workspace_show(workspace, workspace->arena, change.path), change.old.text,
                   change.splices};
}

PatchList offers_patches(const Project *project, const Diagnostic *diagnostic) {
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
} Offerer;

static Str text_of(const Offerer *offerer, FileId file) {
    return files_get(&offerer->project->workspace->files, file)->kept.text;
}

static Offer *joint_of(const Offerer *offerer, FileId file) {
    return &offerer->groups[plan_group(offerer->plan, file)].joint;
}

static void find_groups(Offerer *offerer) {
    const Plan *plan = offerer->plan;
    EACH (Diagnostic *const, diagnostic, plan->as_is)
        EACH (const Operation, operation, (*diagnostic)->fix)
            offerer->tallies[operation->file].planned += (*diagnostic)->applied;
    EACH (const FileId, file, plan->changed) {
        Offer *joint = joint_of(offerer, *file);
        joint->is_joint |= plan->files[*file].has_later_fix ||
                           offerer->tallies[*file].planned > FIXES_WORTH_PARTING;
        Patch patch =
            patch_of(offerer->project->workspace, transaction_change(&plan->transaction, *file));
        PUSH(offerer->project->workspace->arena, &joint->patches, patch);
        *map_slot(&offerer->by_path, patch.path) = &offerer->tallies[*file];
    }
}

static bool affords_unsafe_fix(Offerer *offerer, const Diagnostic *diagnostic) {
    EACH (const Operation, operation, diagnostic->fix)
        if (offerer->tallies[operation->file].unsafe * text_of(offerer, operation->file).len >
            REREAD_MAX_BYTES)
            return false;
    EACH (const Operation, operation, diagnostic->fix)
        if (operation == diagnostic->fix.items || operation[-1].file != operation->file)
            offerer->tallies[operation->file].unsafe++;
    return true;
}

static const Offer *own_offer(const Project *project, const Diagnostic *diagnostic) {
    Offer own = {offers_patches(project, diagnostic)};
    return own.patches.count ? arena_copy(project->workspace->arena, &own, sizeof own) : NULL;
}

static void offer_separately(Offerer *offerer, Finding *finding) {
    const Diagnostic *diagnostic = finding->diagnostic;
    if (!finding->shown.planned && diagnostic->safety == FIX_UNSAFE) {
        if (affords_unsafe_fix(offerer, diagnostic))
            finding->offer = own_offer(offerer->project, diagnostic);
        return;
    }
    Offer *joint = joint_of(offerer, diagnostic->file);
    if (!diagnostic->applied || joint->is_joint)
        return;
    finding->offer = own_offer(offerer->project, diagnostic);
    joint->is_joint |= !finding->offer;
    if (!finding->offer)
        return;
    EACH (const Patch, patch, finding->offer->patches) {
        Tally *tally = map_get(&offerer->by_path, patch->path);
        joint->is_joint |= !tally;
        if (tally)
            EACH (const Splice, splice, patch->splices)
                PUSH(offerer->scratch, &tally->separately, *splice);
    }
}

/* Fixes that land on one spot depend on their order, and those that share a list may be merged into
 * something other than their sum. Only the plan knows the result then. */
static bool add_up_to_the_plan(const Offerer *offerer, FileId file) {
    Arena scratch = {0};
    SpliceList splices = offerer->tallies[file].separately;
    size_t count = splices.count;
    bool ok = splices_sort(&scratch, &splices) && splices.count == count;
    for (size_t i = 1; ok && i < splices.count; i++)
        ok = splices.items[i - 1].span.start < splices.items[i].span.start;
    Str text = text_of(offerer, file);
    ok = ok && str_equal(splices_apply(&scratch, text, splices),
                         splices_apply(&scratch, text, offerer->plan->transaction.splices[file]));
    arena_free(&scratch);
    return ok;
}

void offers_add(const Project *project, Plan *plan, FindingList findings) {
    Arena scratch = {0};
    size_t files = project_file_count(project);
    Group *groups = NEW_ARRAY(project->workspace->arena, Group, files);
    Offerer offerer = {project,   plan, &scratch, groups, NEW_ARRAY(&scratch, Tally, files),
                       {&scratch}};
    find_groups(&offerer);
    EACH (Finding, finding, findings)
        offer_separately(&offerer, finding);
    EACH (const FileId, file, plan->changed) {
        Offer *joint = joint_of(&offerer, *file);
        joint->is_joint = joint->is_joint || !add_up_to_the_plan(&offerer, *file);
    }
    arena_free(&scratch);
    /* A joint offer stands on the first of its findings. */
    EACH (Finding, finding, findings) {
        Group *group = &groups[plan_group(plan, finding->diagnostic->file)];
        if (!finding->shown.planned || !group->joint.is_joint)
            continue;
        finding->offer = group->given ? NULL : &group->joint;
        group->given = true;
    }
}
