/* A run on four threads gives what a run on one does. `./dev threads` runs this under
 * ThreadSanitizer. The linker wraps three calls, so that threads start on a single core too. */
#include <pthread.h>
#include <unistd.h>

#include "adrfix/adrfix.h"
#include "os/parallel.h"
#include "support/bodies.h"
#include "support/test.h"

enum { RECORDS = 400, SCRIPTS = 128 };

/* Weighing a folder; reading the records, the pages, the other files and the scripts; comparing
 * with the template; revising. */
enum { KINDS_OF_JOB = 7 };

static long cores;
static _Thread_local size_t threads_started;
static pthread_mutex_t jobs_lock = PTHREAD_MUTEX_INITIALIZER;
static VEC(Job) threaded_jobs;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(sysconf) __real_sysconf, __wrap_sysconf;
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;
__typeof__(parallel_for) __real_parallel_for, __wrap_parallel_for;

long __wrap_sysconf(int name) {
    return name == _SC_NPROCESSORS_ONLN ? cores : __real_sysconf(name);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    int failure = __real_pthread_create(thread, attributes, start, argument);
    threads_started += !failure;
    return failure;
}

void __wrap_parallel_for(Arena *arena, size_t count, Job job, void *context, Progress progress) {
    size_t before = threads_started;
    __real_parallel_for(arena, count, job, context, progress);
    pthread_mutex_lock(&jobs_lock);
    bool is_new = threads_started > before;
    EACH (const Job, known, threaded_jobs)
        is_new &= *known != job;
    if (is_new)
        PUSH(&test_arena, &threaded_jobs, job);
    pthread_mutex_unlock(&jobs_lock);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static Str findings_and_diffs(Str root, const char *profile) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    if (profile)
        adrfix_set(run, ADRFIX_PROFILE, profile);
    adrfix_enable(run, ADRFIX_MIGRATE);
    adrfix_enable(run, ADRFIX_UNSAFE_FIXES);
    assert_true(adrfix_plan(run));
    Buf out = {.arena = &test_arena};
    const adrfix_finding *finding = NULL;
    for (size_t i = 0; (finding = adrfix_finding_at(run, i)); i++)
        buf_format(&out, "%s:%zu: %s\n", finding->path, finding->line, finding->message);
    for (size_t i = 0; adrfix_change_at(run, i); i++)
        buf_add(&out, str_of(adrfix_change_at(run, i)->diff));
    adrfix_free(run);
    return buf_str(&out);
}

static Str outcome_on(long core_count, Str root) {
    cores = core_count;
    Str detected = findings_and_diffs(root, NULL);
    return CONCAT(&test_arena, detected, findings_and_diffs(root, "blueprint"));
}

static void threads_change_no_result(void **state) {
    (void)state;
    Str root = scratch_new();
    bodies_write(root, bodies_generate(&test_arena, 1, RECORDS));
    /* A fix that rewords a status makes adrfix look for the scripts that read it. */
    scratch_write(root, STR("adr/9999-draft.md"), STR("---\nstatus: Draft\n---\n# Draft\n"));
    scratch_write(root, STR("adr/template.md"), STR("# Title\n\n## Context\n\n{Say why.}\n"));
    for (size_t i = 0; i < SCRIPTS; i++) {
        scratch_write(root, str_format(&test_arena, "notes/%03zu-note.md", i), STR("# Note\n"));
        scratch_write(root, str_format(&test_arena, "tools/%zu.sh", i), STR("ls adr/*.md\n"));
        scratch_write(root, str_format(&test_arena, "tools/guide-%zu/README.md", i),
                      STR("- [Draft](../../adr/999-draft.md) (proposed)\n"));
    }

    /* Threads go first, so that it is they who fill the tables that are built on first use. */
    Str threaded = outcome_on(4, root);
    assert_in_range(threaded_jobs.count, KINDS_OF_JOB, SIZE_MAX);
    threads_started = 0;
    assert_text(threaded, outcome_on(1, root).data);
    assert_int_equal(threads_started, 0);
    scratch_remove(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(threads_change_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
