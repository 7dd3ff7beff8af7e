/* A live root's fixes, as patches that outlast it. */
#include "edit/keys.h"
#include "engine/diagnose.h"
#include "engine/live_state.h"
#include "engine/offers.h"

Str live_reference(const Live *live, Arena *arena, const Record *holder, const Record *target) {
    return reference_to((Editor){arena, live_snapshot(live)}, holder, target);
}

PatchList live_fix(const Live *live, Arena *arena, const Diagnostic *finding) {
    if (!plan_admits(live_project(live), &live_snapshot(live)->graph, finding))
        return (PatchList){0};
    Workspace workspace;
    Project project = project_in_arena(live_project(live), &workspace, arena);
    PatchList patches = offers_patches(&project, finding);
    EACH (Patch, patch, patches) {
        if (!workspace_may_write(&workspace, files_get(&workspace.files, patch->file)->real_path))
            return (PatchList){0};
        patch->path = live_path_in(&workspace, arena, patch->file);
    }
    return patches;
}

Patch patch_copy(Arena *arena, Patch patch) {
    patch.path = str_copy(arena, patch.path);
    patch.text = str_copy(arena, patch.text);
    FREEZE(arena, &patch.splices);
    EACH (Splice, splice, patch.splices)
        splice->text = str_copy(arena, splice->text);
    return patch;
}

static Patch patch_of(const Part *part, FileId file) {
    const Workspace *workspace = part->project.workspace;
    return (Patch){live_path_in(workspace, workspace->arena, file),
                   files_get(&workspace->files, file)->kept.text, part->plan.versions[file].splices,
                   file};
}

/* A run of its own, so that it is the command's very plan. */
bool live_fix_all(const Live *live, Arena *arena, Str path, PatchList *patches, Error *error) {
    Session *session = live_start_run(live, (StrList){&path, 1});
    bool ok = (session_plan(session) && run_check_writable(session)) ||
              error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    *patches = (PatchList){0};
    const Part *part = session->parts.items;
    for (size_t i = 0; ok && i < part->plan.changed.count; i++)
        PUSH(arena, patches, patch_copy(arena, patch_of(part, part->plan.changed.items[i])));
    adrfix_free(session);
    return ok;
}
