#include "engine/session.h"

#include "base/path.h"
#include "discovery/discovery.h"
#include "engine/diagnose.h"
#include "engine/findings.h"
#include "engine/notices.h"
#include "engine/reading.h"

bool session_fail(Session *session) {
    session->state = SESSION_FAILED;
    return false;
}

void session_notice(Session *session, Str text) {
    if (str_list_has(session->result.notices, text))
        return;
    PUSH(&session->arena, &session->result.notices, str_copy(&session->arena, text));
    if (session->listener.notice)
        session->listener.notice(session->listener.context, text);
}

bool session_open(Session *session) {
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
        found += root_plan->project.workspace->named_records;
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
    if (!project->settings->detected || root_plan->reader.len || root_plan->plan.changed.count == 0)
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

/* Under --changed, a file that the plan mends is a changed one from then on. Unless its own fixes
 * are planned too, a second run would have more to do. */
static bool select_mended(const RootPlan *root_plan) {
    const Request *request = root_plan->project.request;
    Workspace *workspace = root_plan->project.workspace;
    bool any = false;
    EACH (const FileId, id, root_plan->plan.changed) {
        File *file = &workspace->files.files.items[*id];
        if (request->changed && !request->only_reports && !file->selected &&
            workspace_names(workspace, file->path))
            any = file->selected = true;
    }
    return any;
}

HeldWords session_plan_project(Project *project, Plan *plan) {
    plan_make(project, plan);
    HeldWords held = plan->held;
    if (held.reader) {
        plan_free(plan);
        project_adopt_style(project);
        plan_make(project, plan);
    }
    return held;
}

static bool plan_root(Session *session, RootPlan *root_plan) {
    Project *project = &root_plan->project;
    notices_before_reading(session, project);
    if (!project_read_baseline(project, &session->error) || !project_read(project, &session->error))
        return false;
    reading_add_plain_files(project);
    HeldWords held = session_plan_project(project, &root_plan->plan);
    while (select_mended(root_plan)) {
        plan_free(&root_plan->plan);
        plan_make(project, &root_plan->plan);
    }
    if (held.reader)
        root_plan->reader = workspace_show(project->workspace, &session->arena, held.reader->path);
    if (!rule_set_check(&project->rules, project->settings, &session->error) ||
        !check_profile_holds(root_plan, &session->error))
        return false;
    notices_after_planning(session, root_plan,
                           held.reader && held.reader->is_unread ? (Str){0} : held.words);
    return true;
}

/* A collection that keeps every status in the body, or has adr-tools' shape, has chosen it. */
static bool has_legacy_form(const Snapshot *snapshot, const Record *record) {
    if (!record->document.frontmatter.exists &&
        (!share_with(snapshot, record, PRACTICE_STATUS_KEY).yes ||
         is_majority(share_with(snapshot, record, PRACTICE_ADR_TOOLS_SHAPE))))
        return false;
    const Statement *date = record_value(record, KEY_DATE);
    const StatedStatus *status = record_stated_status(record);
    return (status && !statement_is_key(status->statement)) || (date && !statement_is_key(date)) ||
           record_statement(record, KEY_DECIDERS, IN_FRONTMATTER);
}

static bool would_migrate(Check *check, const Record *record) {
    const Statement *deciders = record_statement(record, KEY_DECIDERS, IN_FRONTMATTER);
    if (deciders && !frontmatter_limit(check->snapshot, check->arena, record).kind &&
        !(check->settings->detected &&
          readers_holding(check->snapshot->cache->readers, deciders->label)))
        return true;
    return check_would_migrate(check, record);
}

static size_t count_migratable(const RootPlan *root_plan) {
    const Snapshot *snapshot = &root_plan->plan.transaction.snapshot;
    size_t count = 0;
    for (FileId file = 0; file < snapshot->count; file++) {
        const Record *record = snapshot->records[file];
        Arena arena = {0};
        Check check =
            diagnose_start(&root_plan->project, &arena, snapshot, root_plan->plan.refusals);
        count += snapshot_selects(snapshot, file) && has_legacy_form(snapshot, record) &&
                 would_migrate(&check, record);
        arena_free(&arena);
    }
    return count;
}

static void remark_on_own_words(Session *session, const Project *project) {
    Arena *arena = &session->arena;
    StrList collections = project->workspace->catalog.collections;
    for (size_t i = 0; i < collections.count; i++) {
        StrList all = project->own_settings[i]->statuses;
        StrList learnt = {0};
        EACH (const Str, word, all)
            if (!str_list_has(project->settings->statuses, *word))
                PUSH(arena, &learnt, *word);
        Str words = str_join(arena, learnt, "` or `");
        Str folder = workspace_show(project->workspace, arena, collections.items[i]);
        if (words.len)
            PUSH(arena, &session->result.remarks,
                 str_format(arena,
                            "In %.*s, three or more records share the status `%.*s`, so it is "
                            "taken for the collection's own.",
                            FMT(folder), FMT(words)));
    }
}

static void summarise(Session *session, const RootPlan *root_plan) {
    Result *result = &session->result;
    const Project *project = &root_plan->project;
    Coverage coverage = {project->workspace, project->settings, project->detection.reason,
                         project->git.base};
    if (root_plan->reader.len)
        coverage.detection = str_format(&session->arena, "as `adrfix init` would set it, for %.*s",
                                        FMT(root_plan->reader));
    remark_on_own_words(session, project);
    for (FileId file = 0; file < project_count(project); file++)
        coverage.selected += files_get(&project->workspace->files, file)->selected;
    if (!result->migrates)
        result->migratable += count_migratable(root_plan);
    PUSH(&session->arena, &result->coverage, coverage);
    EACH (Diagnostic *const, diagnostic, root_plan->plan.as_is)
        result->set_aside += (*diagnostic)->set_aside;
    result->changed_files += root_plan->plan.changed.count;
    result->kept.records += root_plan->plan.tally.records;
    for (StayReason reason = 0; reason < STAYS_REASONS; reason++)
        result->kept.by_reason[reason] += root_plan->plan.tally.by_reason[reason];
}

void session_list_findings(Session *session) {
    Result *result = &session->result;
    result->written = session->state == SESSION_WRITTEN;
    /* A program may still hold a finding from before the write, and look there for `fixed`. */
    EACH (Finding, finding, result->findings)
        finding->shown.fixed = finding->shown.planned;
    result->findings = result->remaining = (FindingList){0};
    session->edits = NULL;
    EACH (RootPlan, root_plan, session->roots) {
        root_plan->findings.start = result->findings.count;
        findings_add(result, &root_plan->project, &root_plan->plan);
        root_plan->findings.end = result->findings.count;
    }
    const char *last = NULL;
    result->migrated = 0;
    EACH (const Finding, finding, result->findings) {
        if (!finding->shown.planned || finding->diagnostic->rule->stage != STAGE_MIGRATION ||
            finding->diagnostic->file >= finding->workspace->catalog.record_count)
            continue;
        result->migrated += finding->shown.path != last;
        last = finding->shown.path;
    }
}

bool session_plan(Session *session) {
    if (!session_find(session) || session->state != SESSION_FOUND)
        return session->state != SESSION_FAILED;
    session->state = SESSION_PLANNED;
    session->result.migrates = session->request.rules.migrate;
    session->result.keeps_body = session->request.keep_body;
    EACH (RootPlan, root_plan, session->roots) {
        if (!plan_root(session, root_plan))
            return session_fail(session);
        summarise(session, root_plan);
    }
    session_list_findings(session);
    return true;
}

FileChange session_change(Arena *arena, const RootPlan *root_plan, FileId file, Str base) {
    Str root = root_plan->project.workspace->root;
    FileChange change = transaction_change(&root_plan->plan.transaction, file);
    if (!str_equal(base, root))
        change.path = path_relative(arena, base, path_join(arena, root, change.path));
    return change;
}
