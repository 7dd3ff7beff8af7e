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

/* Fixes that share a statement, or add keys to one file, may land on the same spot. Their order
 * then matters, and only the plan knows it. */
static bool are_apart(Arena *scratch, SpliceList splices) {
    size_t count = splices.count;
    bool apart = splices_sort(scratch, &splices) && splices.count == count;
    for (size_t i = 1; apart && i < splices.count; i++)
        apart = splices.items[i - 1].span.start < splices.items[i].span.start;
    return apart;
}

/* So that a list with thousands of fixes is not spliced and read once for each. */
enum { FIXES_WORTH_PARTING = 32 };

static Group *find_groups(const Project *project, Plan *plan) {
    Arena *arena = project->workspace->arena;
    Group *groups = NEW_ARRAY(arena, Group, project_file_count(project));
    size_t *fixes = NEW_ARRAY(arena, size_t, project_file_count(project));
    EACH (Diagnostic *const, diagnostic, plan->as_is)
        EACH (const Operation, operation, (*diagnostic)->fix)
            fixes[operation->file] += (*diagnostic)->applied;
    EACH (const FileId, file, plan->changed) {
        Offer *joint = &groups[plan_group(plan, *file)].joint;
        joint->is_joint |=
            plan->versions[*file].has_later_fix || fixes[*file] > FIXES_WORTH_PARTING;
        PUSH(arena, &joint->patches, patch_of(project, *file, plan->versions[*file].splices));
    }
    return groups;
}

static void offer_separately(const Project *project, Plan *plan, FindingList findings,
                             Group *groups) {
    Arena *arena = project->workspace->arena;
    Map separately = {.arena = arena};
    EACH (Finding, finding, findings) {
        const Diagnostic *diagnostic = finding->diagnostic;
        bool is_held_back = !finding->shown.planned && diagnostic->safety == FIX_UNSAFE;
        Offer *joint = &groups[plan_group(plan, diagnostic->file)].joint;
        if (!is_held_back && (!diagnostic->applied || joint->is_joint))
            continue;
        Offer own = {offers_patches(project, diagnostic)};
        finding->offer = own.patches.count ? arena_copy(arena, &own, sizeof own) : NULL;
        if (is_held_back)
            continue;
        joint->is_joint |= own.patches.count == 0;
        EACH (const Patch, patch, own.patches) {
            void **slot = map_slot(&separately, patch->path);
            SpliceList *splices = *slot = *slot ? *slot : NEW(arena, SpliceList);
            EACH (const Splice, splice, patch->splices)
                PUSH(arena, splices, *splice);
            SpliceList copy = *splices;
            FREEZE(arena, &copy);
            joint->is_joint |= !are_apart(arena, copy);
        }
    }
}

void offers_add(const Project *project, Plan *plan, FindingList findings) {
    Group *groups = find_groups(project, plan);
    offer_separately(project, plan, findings, groups);
    /* A joint offer stands on the first of its findings. */
    EACH (Finding, finding, findings) {
        Group *group = &groups[plan_group(plan, finding->diagnostic->file)];
        if (!finding->shown.planned || !group->joint.is_joint)
            continue;
        finding->offer = group->given ? NULL : &group->joint;
        group->given = true;
    }
}
