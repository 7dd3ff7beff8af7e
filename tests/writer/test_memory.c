/* Running out of memory says so, although the command buffers stderr. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

static void be_refused(void) {
    allocated(NULL);
}

static void ask_for_a_size_that_wraps(void) {
    arena_alloc(&test_arena, SIZE_MAX);
}

static void ask_for_a_count_that_wraps(void) {
    arena_zeroed(&test_arena, SIZE_MAX / 2 + 2, 2);
}

static void assert_says_why(void (*allocate)(void)) {
    Str root = scratch_new();
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        if (freopen(scratch_path(root, "said"), "w", stderr) &&
            setvbuf(stderr, NULL, _IOFBF, BUFSIZ) == 0)
            allocate();
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_text(scratch_read(root, STR("said")), "adrfix: out of memory\n");
    scratch_remove(root);
}

static void every_failed_allocation_says_why(void **state) {
    (void)state;
    assert_says_why(be_refused);
    assert_says_why(ask_for_a_size_that_wraps);
    assert_says_why(ask_for_a_count_that_wraps);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_failed_allocation_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
