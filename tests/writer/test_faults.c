/* Fails, kills or interrupts the Nth file operation of a write, for every N. */
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "writer/faults.h"
#include "writer/fixture.h"

enum { FEWEST_OPERATIONS = 40 };

/* Returns whether a signal ended the write. */
static bool write_in_child(Str root, FaultKind kind, size_t operation, size_t kill_after) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGINT, SIG_DFL);
        fault_arm(kind, operation, kill_after);
        fixture_write(root);
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGINT
                                    : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
}

static bool holds(const Fixture *fixture, Tree tree, Str path) {
    return str_equal(scratch_read(fixture->root, path), tree_find(tree, path)->content);
}

static void assert_each_record_is_whole(const Fixture *fixture) {
    EACH (const TreeFile, file, fixture->old)
        assert_true(holds(fixture, fixture->old, file->path) ||
                    holds(fixture, fixture->repaired, file->path));
}

static void assert_a_rerun_finishes(const Fixture *fixture) {
    assert_each_record_is_whole(fixture);
    assert_text(fixture_write(fixture->root), "");
    assert_tree(fixture->root, fixture->repaired);
    fixture_reset(fixture);
}

static void an_error_leaves_everything_as_it_was(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    for (int without_links = 0; without_links <= 1; without_links++) {
        fault_forbid_links(without_links);
        size_t failures = 0;
        bool happened = true;
        for (size_t n = 1; happened; n++) {
            fault_arm(FAULT_ERROR, n, 0);
            Str error = fixture_write(fixture.root);
            happened = fault_disarm();
            failures += error.len > 0;
            if (error.len)
                assert_tree(fixture.root, fixture.old);
            else
                EACH (const TreeFile, file, fixture.repaired)
                    assert_true(holds(&fixture, fixture.repaired, file->path));
            assert_a_rerun_finishes(&fixture);
        }
        assert_true(failures > FEWEST_OPERATIONS / 2);
    }
    fault_forbid_links(false);
    scratch_remove(fixture.root);
}

static void a_kill_is_finished_by_the_next_write(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    size_t n = 1;
    for (; write_in_child(fixture.root, FAULT_KILL, n, 0); n++)
        assert_a_rerun_finishes(&fixture);
    assert_true(n > FEWEST_OPERATIONS);
    scratch_remove(fixture.root);
}

static void ctrl_c_leaves_all_or_nothing_and_no_stray_file(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    size_t n = 1;
    for (; write_in_child(fixture.root, FAULT_INTERRUPT, n, 0); n++) {
        assert_tree(fixture.root,
                    holds(&fixture, fixture.old, OLDER) ? fixture.old : fixture.repaired);
        fixture_reset(&fixture);
    }
    assert_true(n > FEWEST_OPERATIONS);
    scratch_remove(fixture.root);
}

/* The first operation at which a kill leaves the write committed and `renamed` files replaced. */
static size_t first_kill_with(const Fixture *fixture, size_t renamed) {
    for (size_t n = 1;; n++) {
        fixture_reset(fixture);
        assert_true(write_in_child(fixture->root, FAULT_KILL, n, 0));
        size_t changed = 0;
        EACH (const TreeFile, file, fixture->old)
            changed += !holds(fixture, fixture->old, file->path);
        if (changed == renamed &&
            file_exists(str_of(scratch_path(fixture->root, ".adrfix-journal"))))
            return n;
    }
}

static void a_kill_while_undoing_or_recovering_loses_nothing(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    size_t last_rename = first_kill_with(&fixture, 2);
    fixture_reset(&fixture);
    size_t n = 1;
    for (; write_in_child(fixture.root, FAULT_ERROR, last_rename, n); n++)
        assert_a_rerun_finishes(&fixture);
    assert_true(n > FEWEST_OPERATIONS / 4);
    for (n = 1; write_in_child(fixture.root, FAULT_KILL, last_rename, 0) &&
                write_in_child(fixture.root, FAULT_KILL, n, 0);
         n++)
        assert_a_rerun_finishes(&fixture);
    assert_true(n > FEWEST_OPERATIONS / 4);
    scratch_remove(fixture.root);
}

static void append_line(const Fixture *fixture, Str path) {
    scratch_write(
        fixture->root, path,
        str_format(&test_arena, "%sA new line.\n", scratch_read(fixture->root, path).data));
}

static void a_record_edited_after_a_kill_keeps_the_edit_and_every_link(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    EACH (const TreeFile, edited, fixture.repaired) {
        Tree expected = {0};
        EACH (const TreeFile, file, fixture.repaired)
            tree_put(&expected, file->path,
                     file == edited ? str_format(&test_arena, "%sA new line.\n", file->content.data)
                                    : file->content);
        for (size_t n = 1; fixture_reset(&fixture), write_in_child(fixture.root, FAULT_KILL, n, 0);
             n++) {
            append_line(&fixture, edited->path);
            assert_text(fixture_write(fixture.root), "");
            assert_tree(fixture.root, expected);
        }
    }
    scratch_remove(fixture.root);
}

static void edits_on_both_sides_of_a_kill_are_left_to_a_person(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    first_kill_with(&fixture, 1);
    append_line(&fixture, OLDER);
    append_line(&fixture, NEWER);
    Tree before = tree_read(fixture.root);
    assert_contains(fixture_write(fixture.root), "neither finished nor undone");
    assert_tree(fixture.root, before);
    scratch_remove(fixture.root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_leaves_everything_as_it_was),
        cmocka_unit_test(a_kill_is_finished_by_the_next_write),
        cmocka_unit_test(ctrl_c_leaves_all_or_nothing_and_no_stray_file),
        cmocka_unit_test(a_kill_while_undoing_or_recovering_loses_nothing),
        cmocka_unit_test(a_record_edited_after_a_kill_keeps_the_edit_and_every_link),
        cmocka_unit_test(edits_on_both_sides_of_a_kill_are_left_to_a_person),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
