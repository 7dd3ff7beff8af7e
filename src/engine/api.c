/* The public API. */
#include <stdlib.h>

#include "base/path.h"
#include "engine/findings.h"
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
        request->where.directory = request->where.directory.len
                                       ? path_join(&run->arena, request->where.directory, text)
                                       : text;
        break;
    case ADRFIX_CONFIG:
        request->config = text;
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

bool adrfix_plan(adrfix *run) {
    return session_plan(run);
}

bool adrfix_write(adrfix *run) {
    return session_write(run);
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
