/* Fails, kills or interrupts every file operation of a write that creates and renames, of its
 * undoing, and of its recovery. */
#include "writer/faults.h"
#include "writer/moves.h"

enum { FEWEST_OPERATIONS = 60 };

static const FileSystem FILE_SYSTEMS[] = {FILE_SYSTEM_LIKE_FAT, FILE_SYSTEM_LIKE_NFS,
                                          FILE_SYSTEM_FULL};

static Fixture fixture;
static FileChangeList changes;

static int set_up(void **state) {
    (void)state;
    fixture = moves_new();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    fault_imitate(FILE_SYSTEM_FULL);
    scratch_remove(fixture.root);
    return 0;
}

static void start_again(void) {
    moves_reset(&fixture);
    changes = moves_changes(fixture.root);
}

static void write_changes(Str root) {
    apply_changes(root, changes);
}

static void recover(Str root) {
    recover_in(root, (Scope){0});
}

static bool write_is_ended(FaultKind kind, size_t operation, size_t kill_after) {
    start_again();
    return fault_ends_child(write_changes, fixture.root, kind, operation, kill_after);
}

static bool is_written(void) {
    return has_file(fixture.root, CREATED);
}

static bool holds(Tree tree, Str path) {
    return has_file(fixture.root, path) &&
           str_equal(scratch_read(fixture.root, path), tree_find(tree, path)->content);
}

static void assert_recovery_gives_all_or_nothing(void) {
    EACH (const FileChange, change, changes)
        if (change->kind != CHANGE_CREATE)
            assert_true(holds(fixture.old, change->old_path) ||
                        holds(fixture.repaired, change->path));
    assert_text(recover_in(fixture.root, (Scope){0}), "");
    assert_moves_tree(&fixture, is_written() ? fixture.repaired : fixture.old);
}

static void an_error_leaves_everything_as_it_was(void **state) {
    (void)state;
    EACH_IN (const FileSystem, file_system, FILE_SYSTEMS) {
        fault_imitate(*file_system);
        size_t failures = 0;
        bool happened = true;
        for (size_t n = 1; happened; n++) {
            start_again();
            fault_arm(FAULT_ERROR, n, 0);
            bool failed = apply_changes(fixture.root, changes).len > 0;
            happened = fault_disarm();
            failures += failed;
            if (!failed)
                assert_text(recover_in(fixture.root, (Scope){0}), "");
            assert_moves_tree(&fixture, failed ? fixture.old : fixture.repaired);
        }
        assert_true(failures > FEWEST_OPERATIONS);
    }
}

static void a_kill_is_finished_if_the_write_was_committed(void **state) {
    (void)state;
    EACH_IN (const FileSystem, file_system, FILE_SYSTEMS) {
        fault_imitate(*file_system);
        bool committed = false;
        for (size_t n = 1; write_is_ended(FAULT_KILL, n, 0); n++) {
            committed |= has_file(fixture.root, JOURNAL);
            assert_recovery_gives_all_or_nothing();
            assert_int_equal(is_written(), committed);
        }
        assert_true(committed);
    }
}

static void ctrl_c_leaves_all_or_nothing_and_no_stray_file(void **state) {
    (void)state;
    size_t n = 1;
    for (; write_is_ended(FAULT_INTERRUPT, n, 0); n++)
        assert_moves_tree(&fixture, is_written() ? fixture.repaired : fixture.old);
    assert_true(n > FEWEST_OPERATIONS);
}

/* The first operation before which `path` has come or gone. */
static size_t first_kill_past(Str path) {
    bool existed = tree_find(fixture.old, path);
    for (size_t n = 1;; n++) {
        assert_true(write_is_ended(FAULT_KILL, n, 0));
        if (has_file(fixture.root, path) != existed)
            return n;
    }
}

static void a_kill_while_undoing_loses_nothing(void **state) {
    (void)state;
    EACH_IN (const FileSystem, file_system, FILE_SYSTEMS) {
        fault_imitate(*file_system);
        size_t all_taken = first_kill_past(STR("adr/0002-c/img/c.svg"));
        size_t n = 1;
        for (; write_is_ended(FAULT_ERROR, all_taken, n); n++)
            assert_recovery_gives_all_or_nothing();
        assert_moves_tree(&fixture, fixture.old);
        assert_true(n > FEWEST_OPERATIONS / 2);
    }
}

static void a_fault_while_recovering_loses_nothing(void **state) {
    (void)state;
    fault_imitate(FILE_SYSTEM_LIKE_NFS); /* which has the most states in between */
    size_t kill = first_kill_past(RENAMED_TO);
    size_t n = 1;
    for (bool ended = true; ended; n++) {
        assert_true(write_is_ended(FAULT_KILL, kill, 0));
        ended = fault_ends_child(recover, fixture.root, FAULT_KILL, n, 0);
        assert_recovery_gives_all_or_nothing();
        assert_true(is_written());
        assert_true(write_is_ended(FAULT_KILL, kill, 0));
        assert_false(fault_ends_child(recover, fixture.root, FAULT_ERROR, n, 0));
        assert_recovery_gives_all_or_nothing();
        assert_true(is_written());
    }
    assert_true(n > FEWEST_OPERATIONS / 2);
}

static Tree with_file(Tree tree, Str path, Str content) {
    Tree copy = {COPY_OF(&test_arena, tree)};
    tree_put(&copy, path, content);
    return copy;
}

static bool intruded;

static void take_the_new_name(void) {
    intruded = !has_file(fixture.root, RENAMED_TO);
    if (intruded)
        scratch_write(fixture.root, RENAMED_TO, STR("someone else's"));
}

static void a_file_that_appears_at_any_moment_is_never_overwritten(void **state) {
    (void)state;
    Tree expected = with_file(fixture.old, RENAMED_TO, STR("someone else's"));
    EACH_IN (const FileSystem, file_system, FILE_SYSTEMS) {
        fault_imitate(*file_system);
        size_t n = 1;
        for (;; n++) {
            start_again();
            fault_call_at(n, take_the_new_name);
            Str error = apply_changes(fixture.root, changes);
            assert_true(fault_disarm());
            if (!intruded)
                break;
            assert_contains(error, "exists");
            assert_moves_tree(&fixture, expected);

            assert_true(write_is_ended(FAULT_KILL, n, 0));
            take_the_new_name();
            assert_text(recover_in(fixture.root, (Scope){0}), "");
            assert_moves_tree(&fixture, expected);
        }
        assert_true(n > FEWEST_OPERATIONS);
    }
}

static void a_renamed_file_edited_after_a_kill_keeps_the_edit_under_one_name(void **state) {
    (void)state;
    const Str names[] = {RENAMED_FROM, RENAMED_TO};
    EACH_IN (const Str, name, names) {
        Tree tree = tree_find(fixture.old, *name) ? fixture.old : fixture.repaired;
        Tree expected = with_file(tree, *name, with_new_line(tree_find(tree, *name)->content));
        size_t edits = 0;
        for (size_t n = 1; write_is_ended(FAULT_KILL, n, 0); n++) {
            if (!has_file(fixture.root, *name))
                continue;
            edits++;
            append_line(fixture.root, *name);
            assert_text(recover_in(fixture.root, (Scope){0}), "");
            assert_moves_tree(&fixture, expected);
        }
        assert_true(edits > FEWEST_OPERATIONS / 2);
    }
}

static void deleted_temporary_files_lose_no_file(void **state) {
    (void)state;
    size_t refusals = 0;
    for (size_t n = 1; write_is_ended(FAULT_KILL, n, 0); n++) {
        remove_temporaries(fixture.root, STR(""));
        if (holds(fixture.old, SCRIPT) || !has_file(fixture.root, STR("adr/0002-c/img/c.svg"))) {
            assert_recovery_gives_all_or_nothing();
            continue;
        }
        refusals++;
        Tree before = tree_read(fixture.root);
        assert_contains(recover_in(fixture.root, (Scope){0}), "c.svg (its old name)");
        assert_tree(fixture.root, before);
    }
    assert_int_equal(refusals, 2);
}

static void the_next_repair_ends_a_killed_rename_and_reads_the_records_afresh(void **state) {
    (void)state;
    first_kill_past(RENAMED_TO);
    assert_text(fixture_write(fixture.root), "");
    assert_moves_tree(&fixture, fixture.repaired);
}

static void a_copy_of_a_killed_rename_is_left_to_a_person(void **state) {
    (void)state;
    first_kill_past(RENAMED_TO);
    Str copy = scratch_new();
    Tree before = tree_read(fixture.root);
    tree_write(copy, before);
    assert_contains(recover_in(copy, (Scope){0}), "a journal that you wrote");
    assert_tree(copy, before);
    scratch_remove(copy);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(an_error_leaves_everything_as_it_was),
        TEST(a_kill_is_finished_if_the_write_was_committed),
        TEST(ctrl_c_leaves_all_or_nothing_and_no_stray_file),
        TEST(a_kill_while_undoing_loses_nothing),
        TEST(a_fault_while_recovering_loses_nothing),
        TEST(a_file_that_appears_at_any_moment_is_never_overwritten),
        TEST(a_renamed_file_edited_after_a_kill_keeps_the_edit_under_one_name),
        TEST(deleted_temporary_files_lose_no_file),
        TEST(the_next_repair_ends_a_killed_rename_and_reads_the_records_afresh),
        TEST(a_copy_of_a_killed_rename_is_left_to_a_person),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
