/* A run as its callers see it: the public header, and run.h. */
#include <stdlib.h>

#include "base/path.h"
#include "engine/session.h"

const char *adrfix_version(void) {
    return ADRFIX_VERSION;
}

adrfix *adrfix_new(void) {
    return allocated(calloc(1, sizeof(adrfix)));
}

void adrfix_free(adrfix *run) {
    if (!run)
        return;
    EACH (RootPlan, root_plan, run->roots) {
        plan_free(&root_plan->plan);
        settings_free(root_plan->project.settings);
    }
    error_free(&run->error);
    arena_free(&run->arena);
    free(run);
}

static bool can_be_set(adrfix *run, bool known) {
    if (run->state == SESSION_NEW && known)
        return true;
    if (run->state != SESSION_FAILED)
        error_set(&run->error, ERROR_USAGE,
                  known ? "options must be set before planning"
                        : "unknown option, or no value for it");
    return session_fail(run);
}

void adrfix_set(adrfix *run, adrfix_option option, const char *value) {
    if (!can_be_set(run, value != NULL))
        return;
    Request *request = &run->request;
    Str text = str_copy(&run->arena, str_of(value));
    switch (option) {
    case ADRFIX_PATH:
        PUSH(&run->arena, &request->where.paths, text);
        break;
    case ADRFIX_DIRECTORY:
        text = path_from_system(&run->arena, text);
        request->where.directory = request->where.directory.len
                                       ? path_join(&run->arena, request->where.directory, text)
                                       : text;
        break;
    case ADRFIX_CONFIG:
        request->config = path_from_system(&run->arena, text);
        break;
    case ADRFIX_PROFILE:
        request->profile = text;
        break;
    case ADRFIX_SELECT:
        PUSH(&run->arena, &request->rules.select, text);
        break;
    case ADRFIX_IGNORE:
        PUSH(&run->arena, &request->rules.ignore, text);
        break;
    case ADRFIX_BASE:
        request->base = text;
        request->changed = true;
        break;
    default:
        can_be_set(run, false);
    }
}

void adrfix_enable(adrfix *run, adrfix_flag flag) {
    Request *request = &run->request;
    bool *const flags[] = {[ADRFIX_MIGRATE] = &request->rules.migrate,
                           [ADRFIX_KEEP_BODY] = &request->keep_body,
                           [ADRFIX_UNSAFE_FIXES] = &request->unsafe_fixes,
                           [ADRFIX_CHANGED] = &request->changed,
                           [ADRFIX_NO_BASELINE] = &request->no_baseline,
                           [ADRFIX_IGNORE_READERS] = &request->ignore_readers};
    if (can_be_set(run, flag < COUNT_OF(flags)))
        *flags[flag] = true;
}

void adrfix_set_buffer(adrfix *run, const char *path, const char *text, size_t length) {
    if (can_be_set(run, path && *path && (text || length == 0)))
        PUSH(&run->arena, &run->request.where.buffers,
             (Buffer){str_copy(&run->arena, str_of(path)),
                      str_copy(&run->arena, (Str){text, length})});
}

const char *adrfix_error(const adrfix *run) {
    return run->state == SESSION_FAILED ? str_chars(run->error.message) : "";
}

adrfix_code adrfix_error_code(const adrfix *run) {
    static const adrfix_code CODES[] = {[ERROR_NONE] = ADRFIX_OK,
                                        [ERROR_USAGE] = ADRFIX_FAILED_USAGE,
                                        [ERROR_SETTINGS] = ADRFIX_FAILED_SETTINGS,
                                        [ERROR_NO_RECORDS] = ADRFIX_FAILED_NO_RECORDS,
                                        [ERROR_FILE] = ADRFIX_FAILED_FILE,
                                        [ERROR_GIT] = ADRFIX_FAILED_GIT,
                                        [ERROR_TRY_AGAIN] = ADRFIX_FAILED_TRY_AGAIN,
                                        [ERROR_INTERRUPTED] = ADRFIX_FAILED_INTERRUPTED};
    return run->state == SESSION_FAILED ? CODES[run->error.code] : ADRFIX_OK;
}

const adrfix_finding *adrfix_finding_at(const adrfix *run, size_t index) {
    return run->state != SESSION_FAILED && index < run->result.findings.count
               ? &run->result.findings.items[index].shown
               : NULL;
}

const adrfix_change *adrfix_change_at(adrfix *run, size_t index) {
    if (run->state == SESSION_FAILED || index >= run->result.changed_files)
        return NULL;
    run_add_diffs(run);
    return &run->result.changes[index];
}

static PublicEdits *list_edits(adrfix *run, size_t finding) {
    const RootPlan *root_plan = run->roots.items;
    while (!span_holds(root_plan->findings, finding))
        root_plan++;
    PublicEdits *edits = NEW(&run->arena, PublicEdits);
    PatchList patches =
        patches_of_fix(&root_plan->project, run->result.findings.items[finding].diagnostic);
    EACH (const Patch, patch, patches)
        EACH (const Splice, splice, patch->splices)
            PUSH(&run->arena, edits,
                 (adrfix_edit){str_c(&run->arena, patch->path), splice->span.start,
                               splice->span.end, str_c(&run->arena, splice->text)});
    return edits;
}

const adrfix_edit *adrfix_edit_at(adrfix *run, size_t finding, size_t index) {
    if (run->state != SESSION_PLANNED || finding >= run->result.findings.count)
        return NULL;
    if (!run->edits)
        run->edits = NEW_ARRAY(&run->arena, PublicEdits *, run->result.findings.count);
    if (!run->edits[finding])
        run->edits[finding] = list_edits(run, finding);
    return index < run->edits[finding]->count ? &run->edits[finding]->items[index] : NULL;
}

const char *adrfix_notice_at(const adrfix *run, size_t index) {
    return index < run->result.notices.count ? str_chars(run->result.notices.items[index]) : NULL;
}

void run_listen(adrfix *run, Listener listener) {
    run->listener = listener;
    run->request.progress = listener.progress;
}

const Result *run_result(const adrfix *run) {
    return &run->result;
}

void run_only_report(adrfix *run) {
    run->request.only_reports = true;
}

void run_confine_to_buffers(adrfix *run) {
    run->request.edits_only_buffers = true;
}

bool run_mend_buffer(adrfix *run, Str *mended) {
    if (!adrfix_plan(run))
        return false;
    const RootPlan *root_plan = run->roots.items;
    *mended = run->request.where.buffers.items[0].text;
    if (root_plan->plan.changed.count)
        *mended =
            splices_apply(&run->arena, *mended,
                          root_plan->plan.transaction.splices[root_plan->plan.changed.items[0]]);
    run->state = SESSION_WRITTEN;
    session_list_findings(run);
    return true;
}

bool run_settle_options(adrfix *run) {
    Request *request = &run->request;
    Settings settings = settings_default();
    RuleSet rules;
    size_t profile = 0;
    Str directory = path_or_dot(request->where.directory);
    if (!(file_real_path(&run->arena, directory, &directory, NULL) ||
          error_from_errno(&run->error, "enter", request->where.directory)) ||
        (request->profile.len &&
         !choices_find(PROFILES, request->profile, "profile", &profile, &run->error)) ||
        !rule_set_make(&rules, &settings, &request->rules, &run->error))
        return session_fail(run);
    if (request->config.len)
        request->config = path_join(&run->arena, directory, request->config);
    return true;
}

bool run_survey(adrfix *run, Snapshot *snapshot) {
    run->request.only_looks = true;
    if (!session_find(run))
        return false;
    RootPlan *chosen = run->roots.items;
    while (chosen < &LAST(run->roots) && chosen->project.workspace->named_records == 0)
        chosen++;
    EACH (const RootPlan, root_plan, run->roots) {
        const Workspace *workspace = root_plan->project.workspace;
        notices_before_reading(run, &root_plan->project);
        Str root = workspace_show(workspace, &run->arena, (Str){0});
        if (root_plan != chosen && workspace->named_records)
            session_notice(run, str_format(&run->arena,
                                           "%.*s was passed over, because other settings govern "
                                           "it; run adrfix on it separately",
                                           FMT(root)));
    }
    if (!project_read(&chosen->project, &run->error))
        return session_fail(run);
    *snapshot = project_look(&chosen->project, &run->arena, chosen->project.records);
    return true;
}

bool run_review(adrfix *run, Snapshot *snapshot, Review *review) {
    run->request.changed = run->request.only_reports = true;
    if (!adrfix_plan(run))
        return false;
    Project *project = &run->roots.items[0].project;
    *snapshot = project_look(project, &run->arena, project->records);
    if (!git_add_lines(&run->arena, project->workspace->root, &project->git, &run->error))
        return session_fail(run);
    *review = review_run(&run->arena, snapshot, &project->git);
    return true;
}

bool run_rule_on(adrfix *run, StrList paths, Rulings *rulings) {
    run->request.only_looks = true;
    run->request.where.asked = paths;
    if (!session_find(run))
        return false;
    *rulings = (Rulings){NEW_ARRAY(&run->arena, Ruling, paths.count), paths.count};
    EACH (RootPlan, root_plan, run->roots) {
        Project *project = &root_plan->project;
        notices_before_reading(run, project);
        if (!project_read(project, &run->error))
            return session_fail(run);
        Snapshot *snapshot = NEW(&run->arena, Snapshot);
        *snapshot = project_look(project, &run->arena, project->records);
        Governance *governance = governance_make(&run->arena, snapshot);
        EACH (const AskedPath, asked, project->workspace->asked)
            rulings->items[asked->order] = governance_rule_on(governance, *asked);
    }
    return true;
}
