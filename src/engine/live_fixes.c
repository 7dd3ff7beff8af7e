/* A live root's fixes, as patches that outlast it. */
#include "base/path.h"
#include "edit/keys.h"
#include "engine/live_state.h"

Str live_reference(const Live *live, Arena *arena, const Record *holder, const Record *target) {
    return reference_to((Editor){arena, live_snapshot(live)}, holder, target);
}

const Buffer *live_buffer(const Workspace *workspace, Arena *scratch, Str real_path) {
    const Buffer *own = files_buffer(&workspace->files, real_path);
    Str path = path_join(scratch, workspace->root, real_path);
    Str real;
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (!own &&
            file_real_path(scratch, path_join(scratch, workspace->root, buffer->path), &real,
                           NULL) &&
            str_equal(real, path))
            return buffer;
    return own;
}

void live_add_patches(const Transaction *transaction, Arena *arena, PatchList *patches) {
    const Workspace *workspace = transaction->project->workspace;
    FileChangeList changes = transaction_changes(transaction);
    EACH (const FileChange, change, changes) {
        const Buffer *buffer = live_buffer(workspace, arena, change_source(change));
        Str path = buffer ? buffer->path : change_source(change);
        if (change->splices.count)
            PUSH(arena, patches,
                 (Patch){path_join(arena, workspace->root, path), str_copy(arena, change->old.text),
                         splices_copy(arena, change->splices)});
    }
}

PatchList live_fix(const Live *live, Arena *arena, const Diagnostic *finding) {
    const Workspace *workspace = live_project(live)->workspace;
    PatchList patches = {0};
    EACH (const Operation, operation, finding->fix)
        if (!workspace_may_write(workspace,
                                 files_get(&workspace->files, operation->file)->real_path))
            return patches;
    Arena scratch = {0};
    Transaction transaction = transaction_begin(&scratch, live_project(live), *live_snapshot(live));
    Diagnostic *fix = arena_copy(&scratch, finding, sizeof *finding);
    if (!transaction_fix(&transaction, &scratch, (DiagnosticList){&fix, 1}).count &&
        !transaction_verify(&transaction).count)
        live_add_patches(&transaction, arena, &patches);
    arena_free(&scratch);
    return patches;
}

/* A run of its own, so that it is the command's very plan. */
bool live_fix_all(const Live *live, Arena *arena, Str path, PatchList *patches, Error *error) {
    Session *session = live_start_run(live, (StrList){&path, 1});
    bool ok = (session_plan(session) && run_check_writable(session)) ||
              error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    *patches = (PatchList){0};
    if (ok)
        live_add_patches(&session->parts.items->plan.transaction, arena, patches);
    adrfix_free(session);
    return ok;
}
