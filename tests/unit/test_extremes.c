/* Very large and very deep input. What it costs is measured by the benchmark. */
#include <adrfix/adrfix.h>
#include <stdio.h>
#include <stdlib.h>

#include "os/file.h"
#include "support/extremes.h"
#include "support/test.h"

static Str program;

static void check_command(const Extreme *extreme, Str root) {
    Outcome outcome = process_run(root, extreme_command_line(extreme, program), STR(""));
    Str wanted = str_of(extreme->command.prints);
    Str rest = CONCAT(&test_arena, outcome.out, outcome.err);
    size_t times = 0;
    for (size_t at; (at = str_find(rest, wanted)) != NOT_FOUND; times++)
        rest = str_from(rest, at + wanted.len);
    assert_int_equal(outcome.status, extreme->command.status);
    assert_int_equal(times, extreme->command.times);
}

static void check_migration(const Extreme *extreme, Str root) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, root.data);
    adrfix_set(run, ADRFIX_PROFILE, extreme->profile);
    adrfix_set(run, ADRFIX_IGNORE, "missing-status");
    adrfix_enable(run, ADRFIX_MIGRATE);
    adrfix_enable(run, ADRFIX_UNSAFE_FIXES);
    assert_true(adrfix_plan(run));

    size_t remaining = 0;
    const adrfix_finding *finding = NULL;
    for (size_t i = 0; (finding = adrfix_finding_at(run, i)); i++) {
        if (finding->planned)
            continue;
        remaining++;
        assert_contains(str_of(finding->message),
                        extreme->says ? extreme->says : "(no finding should remain)");
    }
    assert_true(extreme->says ? remaining >= 1 && remaining <= extreme->size : remaining == 0);
    size_t changes = 0;
    while (adrfix_change_at(run, changes))
        changes++;
    assert_true(extreme->says ? changes == 1 : changes > 1);
    assert_text(BYSTANDER, adrfix_change_at(run, changes - 1)->path);
    adrfix_free(run);
}

static void check_extreme(void **state) {
    const Extreme *extreme = *state;
    Str root = scratch_new();
    extreme_write(extreme, root, extreme->size);
    if (extreme->command.arguments)
        check_command(extreme, root);
    else
        check_migration(extreme, root);
    scratch_remove(root);
}

int main(int argc, char **argv) {
    if (argc < 2 || !file_real_path(&test_arena, str_of(argv[1]), &program, NULL)) {
        fputs("usage: test_extremes ADRFIX [PATTERN]\n", stderr);
        return EXIT_FAILURE;
    }
    cmocka_set_test_filter(argv[2]);
    struct CMUnitTest *tests = NEW_ARRAY(&test_arena, struct CMUnitTest, EXTREME_COUNT);
    for (size_t i = 0; i < EXTREME_COUNT; i++)
        tests[i] = (struct CMUnitTest){.name = EXTREMES[i].name,
                                       .test_func = check_extreme,
                                       .initial_state =
                                           arena_copy(&test_arena, &EXTREMES[i], sizeof(Extreme))};
    return _cmocka_run_group_tests("extremes", tests, EXTREME_COUNT, NULL, NULL);
}
