/* A run, from finding the records to writing them. One write covers all roots, with its journal in
 * the first. */
#include "engine/session.h"

#include "base/path.h"
#include "discovery/discovery.h"
#include "patch/writer.h"

bool session_fail(Session *session) {
    session->state = SESSION_FAILED;
    return false;
}

static bool session_open(Session *session) {
    if (session->state == SESSION_FAILED || session->roots.count)
        return session->state != SESSION_FAILED;
    const Request *request = &session->request;
    WorkspaceList workspaces = {0};
    if ((request->keep_body || request->ignore_readers) && !request->rules.migrate)
        error_set(&session->error, ERROR_USAGE, "%s works only with --migrate",
                  request->keep_body ? "--keep-body" : "--ignore-readers");
    if (session->error.code ||
        !roots_open(&session->arena, request->where, &workspaces, &session->error))
        return session_fail(session);
    EACH (Workspace, workspace, workspaces) {
        PUSH(&session->arena, &session->roots, (RootPlan){0});
        if (!project_open(&LAST(session->roots).project, request, workspace, &session->error))
            return session_fail(session);
    }
    return true;
}

bool session_find(Session *session) {
    if (!session_open(session) || session->state != SESSION_NEW)
        return session->state != SESSION_FAILED;
    session->state = SESSION_FOUND;
    size_t found = 0;
    EACH (RootPlan, root_plan, session->roots) {
        if (!project_find(&root_plan->project, &session->error))
            return session_fail(session);
        Str moved = discovery_stale_folder(root_plan->project.workspace);
        if (moved.len)
            session_notice(session, moved);
        /* Citations are sought in any folder. */
        found += root_plan->project.rules.seeks_ids ? project_count(&root_plan->project)
                                                    : root_plan->project.workspace->named_records;
    }
    EACH (const RootPlan, root_plan, session->roots)
        if (!found && !session->request.may_find_nothing &&
            !workspace_check_found(root_plan->project.workspace, &session->error))
            return session_fail(session);
    return true;
}

/* Else the next run would follow another convention, and undo this one's work. */
static bool check_profile_holds(const RootPlan *root_plan, Error *error) {
    const Project *project = &root_plan->project;
    if (!project->settings->detected || project->held.reader || root_plan->plan.changed.count == 0)
        return true;
    Arena *arena = project->workspace->arena;
    Arena scratch = {0};
    Snapshot repaired = project_look(project, &scratch, root_plan->plan.transaction.records);
    Str before = profile_describe(arena, project->detection.convention);
    Str after = profile_describe(arena, profile_detect(&scratch, &repaired).convention);
    arena_free(&scratch);
    return str_equal(before, after) ||
           error_set(error, ERROR_SETTINGS,
                     "the records follow %.*s now, but once repaired would be taken for %.*s; "
                     "choose one with --profile, or run `adrfix init`",
                     FMT(before), FMT(after));
}

bool adrfix_plan(adrfix *run) {
    if (!session_find(run) || run->state != SESSION_FOUND)
        return run->state != SESSION_FAILED;
    run->state = SESSION_PLANNED;
    EACH (RootPlan, root_plan, run->roots) {
        Project *project = &root_plan->project;
        notices_before_reading(run, project);
        if (!project_read_all(project, &run->error))
            return session_fail(run);
        plan_make(project, &root_plan->plan);
        if (!rule_set_check(&project->rules, project->settings, &run->error) ||
            !check_profile_holds(root_plan, &run->error))
            return session_fail(run);
        notices_after_planning(run, root_plan);
    }
    session_list_findings(run);
    return true;
}

/* With paths from `base`, which is absolute. A fix relies on what the records related to its own
 * say, so a write needs those too. */
static FileChangeList planned_changes(const Session *session, Arena *arena, Str base,
                                      bool with_related) {
    FileChangeList changes = {0};
    EACH (const RootPlan, root_plan, session->roots) {
        const Transaction *transaction = &root_plan->plan.transaction;
        size_t count = project_file_count(&root_plan->project);
        bool *is_related = NEW_ARRAY(arena, bool, count);
        EACH (Edge *const, edge, transaction->snapshot.graph.edges) {
            FileId from = record_index((*edge)->from);
            FileId to = record_index((*edge)->to);
            is_related[from] |= with_related && transaction->splices[to].count;
            is_related[to] |= with_related && transaction->splices[from].count;
        }
        Str root = root_plan->project.workspace->root;
        for (FileId file = 0; file < count; file++) {
            FileChange change = transaction_change(transaction, file);
            if (!change.splices.count &&
                (!is_related[file] || transaction->records[file]->document.problem.is_limit))
                continue;
            change.path = path_relative(arena, base, path_join(arena, root, change.path));
            PUSH(arena, &changes, change);
        }
    }
    return changes;
}

void run_add_diffs(adrfix *run) {
    if (run->result.changes || run->result.changed_files == 0)
        return;
    Str top = run->roots.items[0].project.workspace->root; /* the nearest that holds every root */
    EACH (const RootPlan, root_plan, run->roots)
        while (path_has_name(top) && !path_within(root_plan->project.workspace->root, top))
            top = path_folder(top);
    Arena scratch = {0};
    FileChangeList changes = planned_changes(run, &scratch, top, false);
    adrfix_change *rendered = NEW_ARRAY(&run->arena, adrfix_change, changes.count);
    run->result.changes = rendered;
    EACH (const FileChange, change, changes) {
        Arena own = {0};
        *rendered++ = (adrfix_change){str_c(&run->arena, change->path),
                                      str_c(&run->arena, diff_render(&own, change))};
        arena_free(&own);
    }
    arena_free(&scratch);
}

bool run_check_writable(adrfix *run) {
    EACH (const RootPlan, root_plan, run->roots) {
        const Workspace *workspace = root_plan->project.workspace;
        EACH (const FileId, id, root_plan->plan.changed) {
            const File *file = files_get(&workspace->files, *id);
            if (workspace_may_write(workspace, file->real_path))
                continue;
            Str shown = workspace_show(workspace, &run->arena, file->path);
            error_set(&run->error, ERROR_FILE,
                      "%.*s needs a fix, but its file (%.*s) lies outside the root, %.*s; "
                      "`exclude` it, or repair it from there",
                      FMT(shown), FMT(file->real_path), FMT(workspace->root));
            return session_fail(run);
        }
    }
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

bool adrfix_write(adrfix *run) {
    if (run->state != SESSION_FAILED && run->request.where.buffers.count) {
        error_set(&run->error, ERROR_USAGE,
                  "a run with a buffer cannot write; apply its edits or its diff instead");
        return session_fail(run);
    }
    if (!session_open(run))
        return false;
    /* A first `new` that was killed leaves a journal, and perhaps no record. */
    EACH (const RootPlan, root_plan, run->roots)
        run->request.may_find_nothing |= recovery_is_pending(root_plan->project.workspace->root);
    if (!session_find(run) || run->state == SESSION_WRITTEN)
        return run->state != SESSION_FAILED;
    Str root = run->roots.items[0].project.workspace->root;
    bool ok = session_lock(run) && adrfix_plan(run) && run_check_writable(run) &&
              writer_apply(root, planned_changes(run, &run->arena, root, true),
                           progress_of(run->request.progress, "Writing"), &run->error);
    session_unlock(run);
    if (!ok)
        return session_fail(run);
    run->state = SESSION_WRITTEN;
    session_list_findings(run);
    return true;
}
