/* Hands the plan to the writer, once any interrupted write has been ended. */
#include <unistd.h>

#include "engine/results.h"
#include "patch/recovery.h"
#include "patch/writer.h"

bool session_check_writable(Session *session) {
    const Workspace *workspace = &session->workspace;
    EACH (const size_t, record, session->changed) {
        Str target = workspace->files[*record].real_path;
        if (workspace_may_write(workspace, target))
            continue;
        error_set(
            &session->error, ERROR_FILE,
            "%s needs a fix, but its file (%s) lies outside the root, %s; `exclude` it, or repair "
            "it from there",
            workspace_show(workspace, &session->arena, session->records[*record]->identity->path)
                .data,
            target.data, workspace->root.data);
        return session_fail(session);
    }
    return true;
}

static bool recover(Session *session) {
    const Workspace *workspace = &session->workspace;
    if (!recovery_is_pending(workspace->root))
        return true;
    Scope scope = {0};
    EACH (const NamedPath, named, workspace->named)
        PUSH(&session->arena, &scope.places, named->path);
    for (size_t i = 0; i < workspace->catalog.record_count; i++)
        if (workspace_may_write(workspace, workspace->files[i].real_path))
            PUSH(&session->arena, &scope.records, workspace->files[i].real_path);
    if (!recovery_run(workspace->root, scope, &session->error))
        return false;
    PUSH(&session->arena, &session->notices, STR("recovered from an interrupted write"));
    if (session->state == SESSION_FOUND) /* Records may have come or gone. */
        return session_reload(session);
    return error_set(&session->error, ERROR_FILE,
                     "an interrupted write has been ended, so this plan is out of date; run again");
}

static bool write_changes(Session *session) {
    FileChangeList changes = {0};
    EACH (const size_t, record, session->changed)
        PUSH(&session->arena, &changes, session_change(session, *record));
    EACH (const size_t, record, session->relied_on)
        PUSH(&session->arena, &changes, session_change(session, *record));
    return writer_apply(session->workspace.root, changes,
                        progress_of(session->request.progress, "Writing"), &session->error);
}

bool session_write(Session *session) {
    if (!session_find(session) || session->state == SESSION_WRITTEN)
        return session->state != SESSION_FAILED;
    int lock = -1;
    if (!writer_lock(session->workspace.root, &lock, &session->error))
        return session_fail(session);
    bool ok = recover(session) && session_plan(session) && session_check_writable(session) &&
              write_changes(session);
    close(lock);
    if (!ok)
        return session_fail(session);
    session->state = SESSION_WRITTEN;
    results_locate(session);
    return true;
}
