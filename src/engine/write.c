/* Hands the plan to the writer, once any interrupted write has been ended. One write covers
 * all roots, with its journal in the first. */

#include "engine/session.h"
#include "patch/recovery.h"
#include "patch/writer.h"

static bool check_root_writable(Session *session, const RootPlan *root_plan) {
    const Workspace *workspace = root_plan->project.workspace;
    EACH (const FileId, id, root_plan->plan.changed) {
        const File *file = files_get(&workspace->files, *id);
        if (workspace_may_write(workspace, file->real_path))
            continue;
        Str shown = workspace_show(workspace, &session->arena, file->path);
        return error_set(&session->error, ERROR_FILE,
                         "%.*s needs a fix, but its file (%.*s) lies outside the root, %.*s; "
                         "`exclude` it, or repair it from there",
                         FMT(shown), FMT(file->real_path), FMT(workspace->root));
    }
    return true;
}

bool run_check_writable(adrfix *run) {
    EACH (const RootPlan, root_plan, run->roots)
        if (!check_root_writable(run, root_plan))
            return session_fail(run);
    return true;
}

static Scope scope_of(Session *session, const Workspace *workspace) {
    Scope scope = {0};
    EACH (const RootPlan, root_plan, session->roots) {
        PUSH(&session->arena, &scope.places, root_plan->project.workspace->root);
        EACH (const NamedPath, named, root_plan->project.workspace->named)
            PUSH(&session->arena, &scope.places, named->path);
    }
    EACH (const File, file, workspace->files.files)
        if (workspace_may_write(workspace, file->real_path))
            PUSH(&session->arena, &scope.records, file->real_path);
    return scope;
}

static bool recover(Session *session) {
    bool recovered = false;
    EACH (const RootPlan, root_plan, session->roots) {
        const Workspace *workspace = root_plan->project.workspace;
        if (!recovery_is_pending(workspace->root))
            continue;
        if (!recovery_run(workspace->root, scope_of(session, workspace), &session->error))
            return false;
        recovered = true;
    }
    if (!recovered)
        return true;
    session_notice(session, STR("recovered from an interrupted write"));
    if (session->state != SESSION_FOUND)
        return error_set(
            &session->error, ERROR_TRY_AGAIN,
            "an interrupted write has been ended, so this plan is out of date; run again");
    session->state = SESSION_NEW; /* Records may have come or gone. */
    return true;
}

static bool write_changes(Session *session) {
    Arena *arena = &session->arena;
    Str root = session->roots.items[0].project.workspace->root;
    FileChangeList changes = {0};
    EACH (const RootPlan, root_plan, session->roots) {
        EACH (const FileId, file, root_plan->plan.changed)
            PUSH(arena, &changes, session_change(arena, root_plan, *file, root));
        EACH (const FileId, file, root_plan->plan.relied_on)
            PUSH(arena, &changes, session_change(arena, root_plan, *file, root));
    }
    return writer_apply(root, changes, progress_of(session->request.progress, "Writing"),
                        &session->error);
}

bool session_lock(Session *session) {
    EACH (const RootPlan, root_plan, session->roots) {
        FolderLock held;
        if (!disk_lock(root_plan->project.workspace->root, &held, &session->error))
            return false;
        PUSH(&session->arena, &session->locks, held);
    }
    return recover(session);
}

void session_unlock(Session *session) {
    EACH (const FolderLock, held, session->locks)
        disk_unlock(*held);
    session->locks.count = 0;
}

/* A first `new` that was killed leaves a journal, and perhaps no record. */
static bool find_records_or_journal(Session *session) {
    if (!session_open(session))
        return false;
    EACH (const RootPlan, root_plan, session->roots)
        session->request.may_find_nothing |=
            recovery_is_pending(root_plan->project.workspace->root);
    return session_find(session);
}

bool session_write(Session *session) {
    if (session->state != SESSION_FAILED && session->request.where.buffers.count) {
        error_set(&session->error, ERROR_USAGE,
                  "a run with a buffer cannot write; apply its edits or its diff instead");
        return session_fail(session);
    }
    if (!find_records_or_journal(session) || session->state == SESSION_WRITTEN)
        return session->state != SESSION_FAILED;
    bool ok = session_lock(session) && session_plan(session) && run_check_writable(session) &&
              write_changes(session);
    session_unlock(session);
    if (!ok)
        return session_fail(session);
    session->state = SESSION_WRITTEN;
    session_list_findings(session);
    return true;
}

bool session_apply(Session *session, FileChangeList changes) {
    bool ok = session_lock(session) && writer_apply(session->roots.items[0].project.workspace->root,
                                                    changes, (Progress){0}, &session->error);
    session_unlock(session);
    return ok;
}
