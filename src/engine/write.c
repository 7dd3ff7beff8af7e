/* Hands the plan to the writer, once any interrupted write has been ended. One transaction covers
 * all roots, with its journal in the first. */

#include "base/path.h"
#include "engine/action.h"
#include "engine/baseline_file.h"
#include "engine/session.h"
#include "os/disk.h"
#include "patch/recovery.h"
#include "patch/writer.h"
#include "repo/protection.h"

static bool check_part_writable(Session *session, const Part *part) {
    const Workspace *workspace = part->project.workspace;
    EACH (const FileId, id, part->plan.changed) {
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
    EACH (const Part, part, run->parts)
        if (!check_part_writable(run, part))
            return session_fail(run);
    return true;
}

static Scope scope_of(Session *session, const Workspace *workspace) {
    Scope scope = {0};
    EACH (const Part, part, session->parts) {
        PUSH(&session->arena, &scope.places, part->project.workspace->root);
        EACH (const NamedPath, named, part->project.workspace->named)
            PUSH(&session->arena, &scope.places, named->path);
    }
    EACH (const File, file, workspace->files.files)
        if (workspace_may_write(workspace, file->real_path))
            PUSH(&session->arena, &scope.records, file->real_path);
    return scope;
}

static bool recover(Session *session) {
    bool recovered = false;
    EACH (const Part, part, session->parts) {
        const Workspace *workspace = part->project.workspace;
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
    Str root = session->parts.items[0].project.workspace->root;
    FileChangeList changes = {0};
    EACH (const Part, part, session->parts) {
        EACH (const FileId, file, part->plan.changed)
            PUSH(arena, &changes, session_change(arena, part, *file, root));
        EACH (const FileId, file, part->plan.relied_on)
            PUSH(arena, &changes, session_change(arena, part, *file, root));
    }
    return writer_apply(root, changes, progress_of(session->request.progress, "Writing"),
                        &session->error);
}

typedef VEC(FolderLock) Locks;

static bool lock(Session *session, Locks *locks) {
    EACH (const Part, part, session->parts) {
        FolderLock held;
        if (!disk_lock(part->project.workspace->root, &held, &session->error))
            return false;
        PUSH(&session->arena, locks, held);
    }
    return true;
}

static void unlock(Locks locks) {
    EACH (const FolderLock, held, locks)
        disk_unlock(*held);
}

/* A first `new` that was killed leaves a journal, and perhaps no record. */
static bool find_records_or_journal(Session *session) {
    if (!session_open(session))
        return false;
    EACH (const Part, part, session->parts)
        session->request.may_find_nothing |= recovery_is_pending(part->project.workspace->root);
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
    Locks locks = {0};
    bool ok = lock(session, &locks) && recover(session) && session_plan(session) &&
              run_check_writable(session) && write_changes(session);
    unlock(locks);
    if (!ok)
        return session_fail(session);
    session->state = SESSION_WRITTEN;
    session_list_findings(session);
    return true;
}

bool session_apply(Session *session, FileChangeList changes) {
    Locks locks = {0};
    bool ok = lock(session, &locks) && recover(session) &&
              writer_apply(session->parts.items[0].project.workspace->root, changes, (Progress){0},
                           &session->error);
    unlock(locks);
    return ok;
}

static bool check_inside(Session *session, const Workspace *workspace, FileChangeList changes) {
    EACH (const FileChange, change, changes)
        if (change->kind != CHANGE_RELY && (!workspace_may_write(workspace, change->path) ||
                                            !workspace_may_write(workspace, change_source(change))))
            return error_set(&session->error, ERROR_FILE,
                             "%.*s would have to change, but lies outside the root, %.*s",
                             FMT(change_source(change)), FMT(workspace->root));
    return true;
}

/* Lists the files that are not ours to edit, in place of their changes. Without its change to a
 * record, a command would be half done, so that is an error. */
static bool leave_protected(Session *session, const Workspace *workspace, Action *action) {
    Arena *arena = &session->arena;
    Protection protection = protection_make(arena, workspace);
    FileChangeList allowed = {0};
    EACH (const FileChange, change, action->changes) {
        Str path = change_source(change);
        bool is_edit = change->kind != CHANGE_CREATE && change->splices.count &&
                       !str_is(path_name(path), BASELINE_NAME);
        const char *reason =
            is_edit ? protection_reason(&protection, path, change->old.text) : NULL;
        if (!reason) {
            PUSH(arena, &allowed, *change);
            continue;
        }
        Str shown = workspace_show(workspace, arena, path);
        for (FileId id = 0; id < workspace->catalog.record_count; id++)
            if (str_equal(files_get(&workspace->files, id)->real_path, path))
                return error_set(&session->error, ERROR_FILE,
                                 "%.*s would have to change, but it %s", FMT(shown), reason);
        PUSH(arena, &action->leftovers,
             str_format(arena, "%.*s: it is out of date now, but it %s", FMT(shown), reason));
    }
    action->changes = allowed;
    return true;
}

bool action_run(adrfix *run, const Verb *verb, const Order *order, Action *action) {
    run->request.changed &= verb->takes_changed;
    if ((verb->prepare && !verb->prepare(run, order)) || !session_find(run))
        return session_fail(run);
    const Workspace *workspace = run->parts.items[0].project.workspace;
    Locks locks = {0};
    bool ok = (order->only_plans || (lock(run, &locks) && recover(run) && session_find(run))) &&
              verb->plan(run, order, action) && leave_protected(run, workspace, action) &&
              check_inside(run, workspace, action->changes) &&
              (order->only_plans ||
               writer_apply(workspace->root, action->changes, (Progress){0}, &run->error));
    unlock(locks);
    action->written = run->result.written = ok && !order->only_plans;
    return ok || session_fail(run);
}
