#include "commands/result_check.h"

#include "engine/diagnose.h"

enum { MOST_FIXES = 64 };

/* These tell what the request means for the decisions, and not that it was written badly. */
static bool follows_from_the_request(const Rule *rule) {
    return rule == &rule_extends_superseded || rule == &rule_domain_conflict ||
           rule == &rule_missing_domain || rule == &rule_missing_status;
}

static DiagnosticList diagnose(const Transaction *transaction, const Snapshot *snapshot,
                               const bool *touched) {
    Check check = diagnose_start(transaction->project, transaction->arena, snapshot,
                                 transaction->check.refusals);
    check.heeded = touched;
    EACH_IN (const Stage, stage, STAGES)
        diagnose_stage(transaction->project, &check, *stage);
    DiagnosticList found = {0};
    EACH (Diagnostic *const, at, check.diagnostics)
        if ((*at)->file < snapshot->count && touched[(*at)->file])
            PUSH(transaction->arena, &found, *at);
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

static DiagnosticList find_new(const Transaction *transaction, DiagnosticList before,
                               const bool *touched) {
    Map counts = {.arena = transaction->arena};
    EACH (Diagnostic *const, old, before)
        *count_of(&counts, *old) += !transaction_is_new(transaction, (*old)->file);
    DiagnosticList now = diagnose(transaction, &transaction->snapshot, touched);
    DiagnosticList raised = {0};
    EACH (Diagnostic *const, finding, now) {
        size_t *known = count_of(&counts, *finding);
        if (*known)
            --*known;
        else
            PUSH(transaction->arena, &raised, *finding);
    }
    return raised;
}

/* Retiring the record would undo the request, whatever `safe-fixes` says. */
static bool mend(Transaction *transaction, const Diagnostic *finding) {
    if (finding->safety != FIX_SAFE || finding->rule == &rule_superseded_status ||
        follows_from_the_request(finding->rule))
        return false;
    RecordChange change = {0};
    EACH (const Operation, operation, finding->fix) {
        if (operation->file != finding->file)
            return false;
        PUSH(transaction->arena, &change.edits, operation->edit);
    }
    return !transaction_apply(transaction, finding->file, change);
}

static bool mend_one(Transaction *transaction, DiagnosticList raised) {
    EACH (Diagnostic *const, finding, raised)
        if (mend(transaction, *finding))
            return true;
    return false;
}

bool result_check(Transaction *transaction) {
    Arena *arena = transaction->arena;
    bool *touched = NEW_ARRAY(arena, bool, transaction->snapshot.file_count);
    for (FileId file = 0; file < transaction->snapshot.count; file++)
        touched[file] = transaction_is_new(transaction, file) || transaction->splices[file].count;
    Snapshot start = project_snapshot(transaction->project, arena, transaction->project->records);
    DiagnosticList before = diagnose(transaction, &start, touched);
    DiagnosticList raised = find_new(transaction, before, touched);
    for (size_t fixes = 0; fixes < MOST_FIXES && mend_one(transaction, raised); fixes++)
        raised = find_new(transaction, before, touched);

    EACH (Diagnostic *const, at, raised) {
        const Diagnostic *finding = *at;
        const char *path = transaction_show(transaction, finding->file);
        Str message = str_format(arena, "%.*s [%s]", FMT(finding->message), finding->rule->name);
        if (!transaction_is_new(transaction, finding->file) &&
            !follows_from_the_request(finding->rule))
            return error_set(&transaction->session->error, ERROR_USAGE,
                             "that would leave a fault in %s: %.*s", path, FMT(message));
        session_notice(transaction->session, str_format(arena, "%s: %.*s", path, FMT(message)));
    }
    return true;
}
