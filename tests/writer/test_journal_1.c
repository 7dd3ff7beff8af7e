/* What release 1.0.0 left on disk when it was killed while repairing the fixture. Stored data:
 * every later release must recover these trees. */
#include "base/path.h"
#include "writer/moves.h"

static const struct {
    const char *name;
    bool is_finished;
    bool is_half_done;
} KILLS[] = {{"empty-journal", false, false}, {"staging", false, false}, {"committed", true, false},
             {"one-replaced", true, true},    {"tidying", true, false},  {"undoing", false, true}};

static Fixture fixture_after(size_t kill) {
    Fixture fixture = fixture_new();
    Str stored = path_join(&test_arena, STR("journal-1"), str_of(KILLS[kill].name));
    tree_write(fixture.root, tree_read(stored));
    assert_true(recovery_is_pending(fixture.root));
    return fixture;
}

static void each_is_finished_or_undone(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(KILLS); i++) {
        Fixture fixture = fixture_after(i);
        Scope scope = {0};
        EACH (const TreeFile, file, fixture.old)
            PUSH(&test_arena, &scope.records, file->path);
        assert_text(recover_in(fixture.root, scope), "");
        assert_tree(fixture.root, KILLS[i].is_finished ? fixture.repaired : fixture.old);
        scratch_remove(fixture.root);
    }
}

static void the_next_write_keeps_an_edit_and_every_link(void **state) {
    (void)state;
    const Str paths[] = {OLDER, STR("adr/0003-c.md"), NEWER};
    for (size_t i = 0; i < COUNT_OF(KILLS); i++) {
        EACH_IN (const Str, path, paths) {
            Fixture fixture = fixture_after(i);
            bool is_replaced = !str_equal(scratch_read(fixture.root, *path),
                                          tree_find(fixture.old, *path)->content);
            append_line(fixture.root, *path);
            tree_put(&fixture.repaired, *path,
                     with_new_line(tree_find(fixture.repaired, *path)->content));
            Str error = fixture_write(fixture.root);
            if (is_replaced && !KILLS[i].is_finished) {
                assert_contains(error, "neither finished nor undone");
            } else {
                assert_text(error, "");
                assert_tree(fixture.root, fixture.repaired);
            }
            scratch_remove(fixture.root);
        }
    }
}

static void deleted_temporary_files_matter_only_where_the_write_is_half_done(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(KILLS); i++) {
        Fixture fixture = fixture_after(i);
        remove_temporaries(fixture.root, STR(""));
        Tree before = tree_read(fixture.root);
        Str error = fixture_write(fixture.root);
        if (KILLS[i].is_half_done)
            assert_contains(error, "Not written: adr/0");
        else
            assert_text(error, "");
        assert_tree(fixture.root, KILLS[i].is_half_done ? before : fixture.repaired);
        scratch_remove(fixture.root);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_finished_or_undone),
        cmocka_unit_test(the_next_write_keeps_an_edit_and_every_link),
        cmocka_unit_test(deleted_temporary_files_matter_only_where_the_write_is_half_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
