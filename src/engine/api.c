/* The public API. */
#include "base/path.h"
#include "engine/session.h"
#include "patch/diff.h"

const char *adrfix_version(void) {
    return ADRFIX_VERSION;
}

adrfix *adrfix_new(void) {
    return allocated(calloc(1, sizeof(adrfix)));
}

void adrfix_free(adrfix *run) {
    if (run)
        session_close(run);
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
    if (!can_be_set(run, value && option <= ADRFIX_BASE))
        return;
    Request *request = &run->request;
    Str text = str_copy(&run->arena, str_of(value));
    switch (option) {
    case ADRFIX_PATH:
        PUSH(&run->arena, &request->paths, text);
        break;
    case ADRFIX_DIRECTORY:
        request->directory =
            request->directory.len ? path_join(&run->arena, request->directory, text) : text;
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
    }
}

void adrfix_enable(adrfix *run, adrfix_flag flag) {
    Request *request = &run->request;
    bool *const flags[] = {[ADRFIX_MIGRATE] = &request->rules.migrate,
                           [ADRFIX_KEEP_BODY] = &request->keep_body,
                           [ADRFIX_UNSAFE_FIXES] = &request->unsafe_fixes,
                           [ADRFIX_CHANGED] = &request->changed};
    if (can_be_set(run, flag < COUNT_OF(flags)))
        *flags[flag] = true;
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

const adrfix_finding *adrfix_finding_at(const adrfix *run, size_t index) {
    return run->state != SESSION_FAILED && index < run->results.count
               ? &run->results.items[index].shown
               : NULL;
}

static void render_job(void *context, size_t index, Arena *arena) {
    adrfix *run = context;
    FileChange change = session_change(run, run->changed.items[index]);
    Arena scratch = {0};
    run->changes[index] =
        (adrfix_change){change.path.data, str_copy(arena, diff_render(&scratch, &change)).data};
    arena_free(&scratch);
}

const adrfix_change *adrfix_change_at(adrfix *run, size_t index) {
    if (run->state == SESSION_FAILED || index >= run->changed.count)
        return NULL;
    if (!run->changes) {
        run->changes = NEW_ARRAY(&run->arena, adrfix_change, run->changed.count);
        parallel_for(&run->arena, run->changed.count, render_job, run, (Progress){0});
    }
    return &run->changes[index];
}
