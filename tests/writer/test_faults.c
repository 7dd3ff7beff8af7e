/* Fails, kills or interrupts the Nth file operation of a write, for every N. */
#include "base/path.h"
#include "writer/faults.h"
#include "writer/fixture.h"

enum { FEWEST_OPERATIONS = 40, REPAIRED_RECORDS = 3 };

static void repair(Str root) {
    fixture_write(root);
}

static bool write_in_child(Str root, FaultKind kind, size_t operation, size_t kill_after) {
    return fault_ends_child(repair, root, kind, operation, kill_after);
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
        fault_imitate(without_links ? FILE_SYSTEM_LIKE_FAT : FILE_SYSTEM_FULL);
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
    fault_imitate(FILE_SYSTEM_FULL);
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

static size_t count_replaced(const Fixture *fixture) {
    size_t count = 0;
    EACH (const TreeFile, file, fixture->old)
        count += !holds(fixture, fixture->old, file->path);
    return count;
}

/* The first operation at which a kill leaves the write committed and `renamed` files replaced. */
static size_t first_kill_with(const Fixture *fixture, size_t renamed) {
    for (size_t n = 1;; n++) {
        fixture_reset(fixture);
        assert_true(write_in_child(fixture->root, FAULT_KILL, n, 0));
        if (count_replaced(fixture) == renamed && has_file(fixture->root, JOURNAL))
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

static void a_record_edited_after_a_kill_keeps_the_edit_and_every_link(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    EACH (const TreeFile, edited, fixture.repaired) {
        Tree expected = {0};
        EACH (const TreeFile, file, fixture.repaired)
            tree_put(&expected, file->path,
                     file == edited ? with_new_line(file->content) : file->content);
        for (size_t n = 1; fixture_reset(&fixture), write_in_child(fixture.root, FAULT_KILL, n, 0);
             n++) {
            append_line(fixture.root, edited->path);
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
    append_line(fixture.root, OLDER);
    append_line(fixture.root, NEWER);
    Tree before = tree_read(fixture.root);
    assert_contains(fixture_write(fixture.root), "neither finished nor undone");
    assert_tree(fixture.root, before);
    scratch_remove(fixture.root);
}

static void assert_left_to_a_person(const Fixture *fixture) {
    Tree before = tree_read(fixture->root);
    Str error = fixture_write(fixture->root);
    assert_contains(error, "Written: adr/0001-a.md");
    assert_contains(error, "adr/sub/0002-b.md");
    assert_contains(error, "Then delete .adrfix-journal*");
    assert_tree(fixture->root, before);
}

static void deleted_temporary_files_matter_only_where_the_write_is_half_done(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    size_t refusals = 0;
    for (size_t n = 1; write_in_child(fixture.root, FAULT_KILL, n, 0); n++) {
        remove_temporaries(fixture.root, STR(""));
        if (count_replaced(&fixture) % REPAIRED_RECORDS) {
            assert_left_to_a_person(&fixture);
            refusals++;
            tree_write(fixture.root, fixture.old); /* as `git restore` would */
        }
        assert_a_rerun_finishes(&fixture);
    }
    assert_int_equal(refusals, REPAIRED_RECORDS - 1);
    scratch_remove(fixture.root);
}

static void either_half_of_the_temporary_files_is_enough(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    const Str endings[] = {STR(".old"), STR(".new")};
    EACH_IN (const Str, ending, endings) {
        for (size_t n = 1; fixture_reset(&fixture), write_in_child(fixture.root, FAULT_KILL, n, 0);
             n++) {
            remove_temporaries(fixture.root, *ending);
            assert_a_rerun_finishes(&fixture);
        }
    }
    scratch_remove(fixture.root);
}

static void an_edit_does_not_hide_that_the_write_is_half_done(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    first_kill_with(&fixture, REPAIRED_RECORDS - 1);
    remove_temporaries(fixture.root, STR(""));
    append_line(fixture.root, NEWER);
    assert_left_to_a_person(&fixture);
    remove_file(fixture.root, JOURNAL);
    assert_text(fixture_write(fixture.root), "");
    scratch_remove(fixture.root);
}

static void a_record_edited_after_a_killed_undo_keeps_the_edit(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    size_t last_rename = first_kill_with(&fixture, REPAIRED_RECORDS - 1);
    Str edited = STR("adr/0003-c.md");
    tree_put(&fixture.repaired, edited,
             with_new_line(tree_find(fixture.repaired, edited)->content));
    size_t restored = 0;
    for (size_t n = 1;
         fixture_reset(&fixture), write_in_child(fixture.root, FAULT_ERROR, last_rename, n); n++) {
        if (!holds(&fixture, fixture.old, edited))
            continue;
        restored++;
        append_line(fixture.root, edited);
        assert_text(fixture_write(fixture.root), "");
        assert_tree(fixture.root, fixture.repaired);
    }
    assert_true(restored > 0);
    scratch_remove(fixture.root);
}

static void a_write_from_another_root_leaves_the_first_one_its_files(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    Str inner = path_join(&test_arena, fixture.root, STR("adr"));
    for (size_t renamed = 0; renamed < REPAIRED_RECORDS - 1; renamed++) {
        first_kill_with(&fixture, renamed);
        Tree before = tree_read(fixture.root);
        Str error = fixture_write(inner);
        assert_contains(error, "another write");
        assert_contains(error, str_c(&test_arena, fixture.root));
        assert_tree(fixture.root, before);
        assert_a_rerun_finishes(&fixture);
    }
    scratch_remove(fixture.root);
}

static void a_copy_of_an_interrupted_repair_is_finished_too(void **state) {
    (void)state;
    Fixture fixture = fixture_new();
    first_kill_with(&fixture, 1);
    Str copy = scratch_new();
    tree_write(copy, tree_read(fixture.root));
    assert_text(fixture_write(copy), "");
    assert_tree(copy, fixture.repaired);
    scratch_remove(copy);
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
        cmocka_unit_test(deleted_temporary_files_matter_only_where_the_write_is_half_done),
        cmocka_unit_test(either_half_of_the_temporary_files_is_enough),
        cmocka_unit_test(an_edit_does_not_hide_that_the_write_is_half_done),
        cmocka_unit_test(a_record_edited_after_a_killed_undo_keeps_the_edit),
        cmocka_unit_test(a_write_from_another_root_leaves_the_first_one_its_files),
        cmocka_unit_test(a_copy_of_an_interrupted_repair_is_finished_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
