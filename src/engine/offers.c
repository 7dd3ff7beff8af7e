#include "engine/offers.h"

#include "engine/revise.h"

/* Files whose changes must be made together. */
typedef struct {
    Offer joint;
    bool given;
} Group;

static Patch patch_of(const Project *project, FileId id, SpliceList splices) {
    const Workspace *workspace = project->workspace;
    const File *file = files_get(&workspace->files, id);
    return (Patch){workspace_show(workspace, workspace->arena, file->real_path), file->kept.text,
                   splices, id};
}

static bool splice_file(const Project *project, const Diagnostic *diagnostic, FileId file,
                        SpliceList *splices) {
    Arena scratch = {0};
    EditList edits = {0};
    EACH (const Operation, operation, diagnostic->fix)
        if (operation->file == file)
            PUSH(&scratch, &edits, operation->edit);
    Revision revision = revise(project, &scratch, &scratch, project->records[file], edits);
    *splices = revision.splices;
    FREEZE(project->workspace->arena, splices);
    EACH (Splice, splice, *splices)
        splice->text = str_copy(project->workspace->arena, splice->text);
    arena_free(&scratch);
    return !revision.refusal;
}

PatchList offers_patches(const Project *project, const Diagnostic *diagnostic) {
    Arena scratch = {0};
    Map done = {.arena = &scratch};
    PatchList patches = {0};
    bool ok = true;
    EACH (const Operation, operation, diagnostic->fix) {
        SpliceList splices;
        if (!ok || !map_add(&done, files_get(&project->workspace->files, operation->file)->path))
            continue;
        ok = splice_file(project, diagnostic, operation->file, &splices);
        PUSH(project->workspace->arena, &patches, patch_of(project, operation->file, splices));
    }
    arena_free(&scratch);
    return ok ? patches : (PatchList){0};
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
        joint->is_joint |= plan->versions[*file].has_later_fix ||
                           offerer->tallies[*file].planned > FIXES_WORTH_PARTING;
        Patch patch = patch_of(offerer->project, *file, plan->versions[*file].splices);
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
                         splices_apply(&scratch, text, offerer->plan->versions[file].splices));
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
