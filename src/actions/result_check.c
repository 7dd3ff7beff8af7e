#include "actions/result_check.h"

#include "engine/diagnose.h"

enum { MOST_FIXES = 64 };

/* These tell what the request means for the decisions, and not that it was written badly. */
static bool follows_from_the_request(const Rule *rule) {
    return rule == &rule_extends_superseded || rule == &rule_domain_conflict ||
           rule == &rule_missing_domain || rule == &rule_missing_status;
}

static DiagnosticList diagnose(const Amendment *amendment, const Snapshot *snapshot,
                               const bool *touched) {
    Check check =
        diagnose_start(amendment->project, amendment->arena, snapshot, amendment->check.refusals);
    check.heeded = touched;
    EACH_IN (const Stage, stage, STAGES)
        diagnose_stage(amendment->project, &check, *stage);
    DiagnosticList found = {0};
    EACH (Diagnostic *const, at, check.diagnostics)
        if ((*at)->file < snapshot->count && touched[(*at)->file])
            PUSH(amendment->arena, &found, *at);
    return found;
}

/* How often each rule finds something in each record. A finding's subject may change with an edit
 * that leaves the fault as it was. */
static size_t *count_of(Map *counts, const Diagnostic *finding) {
    void **slot = map_slot(
        counts, str_format(counts->arena, "%zu %s", (size_t)finding->file, finding->rule->name));
    if (!*slot)
        *slot = NEW(counts->arena, size_t);
    return *slot;
}

static DiagnosticList find_new(const Amendment *amendment, DiagnosticList before,
                               const bool *touched) {
    Map counts = {.arena = amendment->arena};
    EACH (Diagnostic *const, old, before)
        *count_of(&counts, *old) += !amendment_is_new(amendment, (*old)->file);
    DiagnosticList now = diagnose(amendment, &amendment->snapshot, touched);
    DiagnosticList raised = {0};
    EACH (Diagnostic *const, finding, now) {
        size_t *known = count_of(&counts, *finding);
        if (*known)
            --*known;
        else
            PUSH(amendment->arena, &raised, *finding);
    }
    return raised;
}

/* Retiring the record would undo the request, whatever `safe-fixes` says. */
static bool mend(Amendment *amendment, const Diagnostic *finding) {
    if (finding->safety != FIX_SAFE || finding->rule == &rule_superseded_status ||
        follows_from_the_request(finding->rule))
        return false;
    RecordChange change = {0};
    EACH (const Operation, operation, finding->fix) {
        if (operation->file != finding->file)
            return false;
        PUSH(amendment->arena, &change.edits, operation->edit);
    }
    return !amendment_apply(amendment, finding->file, change);
}

static bool mend_one(Amendment *amendment, DiagnosticList raised) {
    EACH (Diagnostic *const, finding, raised)
        if (mend(amendment, *finding))
            return true;
    return false;
}

bool result_check(Amendment *amendment) {
    Arena *arena = amendment->arena;
    bool *touched = NEW_ARRAY(arena, bool, amendment->snapshot.file_count);
    for (FileId file = 0; file < amendment->snapshot.count; file++)
        touched[file] = amendment_is_new(amendment, file) || amendment->splices[file].count;
    Snapshot start = project_snapshot(amendment->project, arena, amendment->project->records);
    DiagnosticList before = diagnose(amendment, &start, touched);
    DiagnosticList raised = find_new(amendment, before, touched);
    for (size_t fixes = 0; fixes < MOST_FIXES && mend_one(amendment, raised); fixes++)
        raised = find_new(amendment, before, touched);

    EACH (Diagnostic *const, at, raised) {
        const Diagnostic *finding = *at;
        const char *path = amendment_show(amendment, finding->file);
        Str message = str_format(arena, "%.*s [%s]", FMT(finding->message), finding->rule->name);
        if (!amendment_is_new(amendment, finding->file) && !follows_from_the_request(finding->rule))
            return error_set(&amendment->session->error, ERROR_USAGE,
                             "that would leave a fault in %s: %.*s", path, FMT(message));
        session_notice(amendment->session, str_format(arena, "%s: %.*s", path, FMT(message)));
    }
    return true;
}
