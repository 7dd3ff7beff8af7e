/* Very large and very deep input. What it costs is measured by the benchmark. */
#include <adrfix/adrfix.h>

#include "support/extremes.h"
#include "support/test.h"

static void check_extreme(void **state) {
    const Extreme *extreme = *state;
    Str root = scratch_new();
    extreme_write(extreme, root, extreme->size);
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
    scratch_remove(root);
}

int main(void) {
    Extreme extremes[EXTREME_COUNT];
    struct CMUnitTest tests[EXTREME_COUNT];
    for (size_t i = 0; i < EXTREME_COUNT; i++) {
        extremes[i] = EXTREMES[i];
        tests[i] = (struct CMUnitTest){
            .name = EXTREMES[i].name, .test_func = check_extreme, .initial_state = &extremes[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
