#include "engine/run.h"

#include "base/path.h"
#include "engine/findings.h"
#include "engine/notices.h"
#include "patch/diff.h"

void run_listen(adrfix *run, Listener listener) {
    run->listener = listener;
    run->request.progress = listener.progress;
}

const Result *run_result(const adrfix *run) {
    return &run->result;
}

typedef struct {
    FileChangeList changes;
    adrfix_change *rendered;
} Diffs;

static void render_diff(void *context, size_t index, Arena *arena) {
    const Diffs *diffs = context;
    const FileChange *change = &diffs->changes.items[index];
    Arena scratch = {0};
    diffs->rendered[index] =
        (adrfix_change){str_c(arena, change->path), str_c(arena, diff_render(&scratch, change))};
    arena_free(&scratch);
}

/* The nearest folder that holds every root. */
static Str shared_top(const Session *session) {
    Str top = session->roots.items[0].project.workspace->root;
    EACH (const RootPlan, root_plan, session->roots)
        while (top.len > 1 && !path_within(root_plan->project.workspace->root, top))
            top = path_folder(top);
    return top;
}

void run_add_diffs(adrfix *run) {
    if (run->result.changes || run->result.changed_files == 0)
        return;
    Arena scratch = {0};
    Diffs diffs = {.rendered = NEW_ARRAY(&run->arena, adrfix_change, run->result.changed_files)};
    Str top = shared_top(run);
    EACH (const RootPlan, root_plan, run->roots)
        EACH (const FileId, file, root_plan->plan.changed)
            PUSH(&scratch, &diffs.changes, session_change(&scratch, root_plan, *file, top));
    parallel_for(&run->arena, diffs.changes.count, render_diff, &diffs, (Progress){0});
    run->result.changes = diffs.rendered;
    arena_free(&scratch);
}

void run_add_patches(adrfix *run) {
    EACH (RootPlan, root_plan, run->roots)
        if (!run->result.written && root_plan->findings.end > root_plan->findings.start)
            findings_add_patches(
                &root_plan->project, &root_plan->plan,
                (FindingList){run->result.findings.items + root_plan->findings.start,
                              root_plan->findings.end - root_plan->findings.start});
}

void run_only_report(adrfix *run) {
    run->request.only_reports = true;
}

void run_confine_to_buffers(adrfix *run) {
    run->request.edits_only_buffers = true;
}

bool run_mend_buffer(adrfix *run, Str *mended) {
    if (!session_plan(run))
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

static Snapshot survey(Session *session, const Project *project) {
    return project_look(project, &session->arena, project->records);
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
    *snapshot = survey(run, &chosen->project);
    return true;
}

bool run_review(adrfix *run, Snapshot *snapshot, Review *review) {
    run->request.changed = run->request.only_reports = true;
    if (!session_plan(run))
        return false;
    Project *project = &run->roots.items[0].project;
    *snapshot = survey(run, project);
    return (git_add_lines(&run->arena, project->workspace->root, &project->git, &run->error) &&
            review_run(&run->arena, snapshot, project->workspace, &project->git, review,
                       &run->error)) ||
           session_fail(run);
}
