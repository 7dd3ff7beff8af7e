/* Creations and renames, and what a journal of version 2 may touch. */
#include <inttypes.h>
#include <limits.h>
#include <unistd.h>

#include "base/path.h"
#include "patch/journal.h"
#include "writer/moves.h"

enum { MODE_BITS = 07777 };

static int set_up(void **state) {
    Fixture fixture = moves_new();
    *state = arena_copy(&test_arena, &fixture, sizeof fixture);
    return 0;
}

static int tear_down(void **state) {
    scratch_remove(((const Fixture *)*state)->root);
    return 0;
}

static void new_files_follow_the_umask_and_renamed_ones_keep_their_mode(void **state) {
    const Fixture *fixture = *state;
    assert_int_equal(chmod(IN(fixture->root, RENAMED_FROM), 0741), 0);
    mode_t mask = umask(007);
    Str error = apply_changes(fixture->root, moves_changes(fixture->root));
    umask(mask);
    assert_text(error, "");
    assert_moves_tree(fixture, fixture->repaired);
    assert_int_equal(status_of(fixture->root, CREATED).st_mode & MODE_BITS, 0660);
    assert_int_equal(status_of(fixture->root, path_folder(CREATED)).st_mode & ACCESSPERMS, 0770);
    assert_int_equal(status_of(fixture->root, RENAMED_TO).st_mode & MODE_BITS, 0741);
}

static void a_folder_that_still_holds_a_file_stays(void **state) {
    const Fixture *fixture = *state;
    scratch_write(fixture->root, STR("adr/0002-c/notes.txt"), STR("mine"));
    assert_text(apply_changes(fixture->root, moves_changes(fixture->root)), "");
    assert_text(scratch_read(fixture->root, STR("adr/0002-c/notes.txt")), "mine");
    assert_false(has_file(fixture->root, STR("adr/0002-c/img")));
}

static void a_file_that_changed_since_it_was_read_stops_the_write(void **state) {
    const Fixture *fixture = *state;
    EACH (const TreeFile, file, fixture->old) {
        moves_reset(fixture);
        FileChangeList changes = moves_changes(fixture->root);
        append_line(fixture->root, file->path);
        Tree before = tree_read(fixture->root);
        assert_contains(apply_changes(fixture->root, changes), "changed while");
        assert_moves_tree(fixture, before);
    }
}

static void a_new_path_must_be_free_and_plain(void **state) {
    const Fixture *fixture = *state;
    static const struct {
        const char *path;
        const char *says;
    } PATHS[] = {{"adr/0002-a.md", "it exists"},     {"docs/empty", "it exists"},
                 {"dangling", "it exists"},          {"dangling/x.md", "symbolic link"},
                 {"link/new/x.md", "symbolic link"}, {"adr/0002-a.md/x.md", "or a file"},
                 {".git/hooks/x", "belongs to git"}, {"adr/.GIT/x", "belongs to git"},
                 {"adr/../x.md", "no plain path"},   {"", "no plain path"}};
    assert_int_equal(symlink("nowhere", scratch_path(fixture->root, "dangling")), 0);
    assert_int_equal(symlink("adr", scratch_path(fixture->root, "link")), 0);
    const ChangeKind kinds[] = {CHANGE_CREATE, CHANGE_RENAME};
    EACH_IN (const ChangeKind, kind, kinds) {
        for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
            FileChange change =
                change_of(fixture->root, *kind, RENAMED_FROM, str_of(PATHS[i].path), "new");
            assert_contains(apply_change(fixture->root, change), PATHS[i].says);
            assert_moves_tree(fixture, fixture->old);
        }
    }
}

static void a_name_that_is_too_long_leaves_nothing_behind(void **state) {
    const Fixture *fixture = *state;
    Str name = str_format(&test_arena, "%0*d", NAME_MAX + 1, 0);
    const Str paths[] = {path_join(&test_arena, STR("fresh"), name),
                         str_format(&test_arena, "fresh/%.*s/x.md", FMT(name))};
    EACH_IN (const Str, path, paths) {
        assert_contains(apply_change(fixture->root, change_create(&test_arena, *path, STR("x"))),
                        "cannot create");
        assert_moves_tree(fixture, fixture->old);
        assert_false(has_file(fixture->root, STR("fresh")));
    }
}

static void no_path_is_written_twice_and_no_symbolic_link_renamed(void **state) {
    const Fixture *fixture = *state;
    Str root = fixture->root;
    const FileChange clashes[] = {
        change_of(root, CHANGE_MODIFY, RENAMED_FROM, RENAMED_FROM, "other"),
        change_of(root, CHANGE_RENAME, RENAMED_FROM, STR("elsewhere.md"), NULL),
        change_create(&test_arena, RENAMED_TO, STR("other"))};
    EACH_IN (const FileChange, clash, clashes) {
        FileChangeList changes = moves_changes(root);
        PUSH(&test_arena, &changes, *clash);
        assert_contains(apply_changes(root, changes), "twice");
        assert_moves_tree(fixture, fixture->old);
    }
    assert_int_equal(symlink("adr/0002-a.md", scratch_path(root, "link.md")), 0);
    assert_contains(
        apply_change(root, change_of(root, CHANGE_RENAME, STR("link.md"), STR("x.md"), NULL)),
        "no regular file");
}

static void paths_may_lead_out_of_the_root(void **state) {
    const Fixture *fixture = *state;
    Str root = path_join(&test_arena, fixture->root, STR("docs/empty"));
    FileChange change = change_of(root, CHANGE_RENAME, STR("../../adr/0002-c/img/c.svg"),
                                  STR("../../adr/0004-c/img/c.svg"), NULL);
    assert_text(apply_change(root, change), "");
    assert_text(scratch_read(fixture->root, STR("adr/0004-c/img/c.svg")), "<svg/>");
    assert_false(has_file(fixture->root, STR("adr/0002-c")));
    assert_int_equal(tree_read(fixture->root).count, fixture->old.count);
}

/* Stored data: these bytes must be understood by every later release. */
static void store_journal(Str root, uint64_t id, const char *word, Str path, Str old) {
    Str stem = str_format(&test_arena, "%.*s/.adrfix-%016" PRIx64 "-0",
                          FMT(path_or_dot(path_folder(path))), id);
    Str encoded = path_encode(&test_arena, path);
    scratch_write(root, str_format(&test_arena, "%.*s.new", FMT(stem)), STR("foobar"));
    scratch_write(root, JOURNAL,
                  str_format(&test_arena,
                             "adrfix journal 2\nid %016" PRIx64 "\n%s %016" PRIx64
                             " 85944171f73967e8 %.*s\nend\n",
                             id, word, str_hash(old), FMT(encoded)));
}

static uint64_t seal(Str root) {
    Journal journal = {&test_arena, root};
    assert_true(seal_create(&journal, NULL));
    return journal.id;
}

static void a_journal_without_its_seal_replaces_only_records(void **state) {
    const Fixture *fixture = *state;
    Str root = fixture->root;
    Str record = RENAMED_FROM;
    Scope scope = {.records = {&record, 1}};
    const struct {
        const char *word;
        Str path;
    } steps[] = {{"replace", SCRIPT}, {"create", STR("tools/new.sh")}, {"remove", record}};
    uint64_t id = seal(root) + 1;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Str old = has_file(root, steps[i].path) ? scratch_read(root, steps[i].path) : STR("");
        store_journal(root, id, steps[i].word, steps[i].path, old);
        Tree before = tree_read(root);
        assert_contains(recover_in(root, scope), "a journal that you wrote");
        assert_tree(root, before);
    }
    store_journal(root, id, "replace", record, scratch_read(root, record));
    assert_text(recover_in(root, scope), "");
    assert_text(scratch_read(root, record), "foobar");
}

static void a_sealed_journal_replaces_any_file_that_holds_the_text_it_names(void **state) {
    const Fixture *fixture = *state;
    Str root = fixture->root;
    store_journal(root, seal(root), "replace", SCRIPT, STR("another text"));
    assert_text(recover_in(root, (Scope){0}), "");
    assert_tree(root, fixture->old);
    store_journal(root, seal(root), "replace", SCRIPT, scratch_read(root, SCRIPT));
    if (geteuid() == 0) {
        assert_int_equal(chown(IN(root, JOURNAL), 1234, 1234), 0);
        assert_contains(recover_in(root, (Scope){0}), "a journal that you wrote");
        assert_int_equal(chown(IN(root, JOURNAL), 0, 0), 0);
    }
    assert_text(recover_in(root, (Scope){0}), "");
    assert_text(scratch_read(root, SCRIPT), "foobar");
}

static void even_a_sealed_journal_stays_in_the_root_and_its_places(void **state) {
    const Fixture *fixture = *state;
    Str root = path_join(&test_arena, fixture->root, STR("adr"));
    Str place = path_join(&test_arena, fixture->root, STR("docs"));
    Scope scope = {.places = {&place, 1}};
    assert_int_equal(symlink("../tools", scratch_path(root, "link")), 0);
    const Str paths[] = {STR("../tools/x"),   STR("link/x"),
                         STR(".git/hooks/x"), STR("sub/.git/x"),
                         STR("../docs/../x"), path_join(&test_arena, place, STR("x"))};
    uint64_t id = seal(root);
    EACH_IN (const Str, path, paths) {
        store_journal(root, id, "create", *path, STR(""));
        assert_contains(recover_in(root, scope), "no record");
        assert_false(has_file(root, *path));
    }
    scratch_write(root, JOURNAL,
                  str_format(&test_arena,
                             "adrfix journal 2\nid %016" PRIx64 "\nfolder ../docs/empty\nend\n",
                             id));
    assert_contains(recover_in(root, (Scope){0}), "outside the root");
    store_journal(root, id, "create", STR("../docs/a b.md"), STR(""));
    assert_text(recover_in(root, scope), "");
    assert_text(scratch_read(place, STR("a b.md")), "foobar");
}

static void a_file_left_between_two_letter_cases_gets_its_name_back(void **state) {
    Str root = ((const Fixture *)*state)->root;
    uint64_t id = seal(root);
    Str moving = str_format(&test_arena, "adr/.adrfix-%016" PRIx64 "-0.moving", id);
    scratch_write(root, moving, STR("# Wheel\n"));
    scratch_write(root, JOURNAL,
                  str_format(&test_arena,
                             "adrfix journal 3\nid %016" PRIx64
                             "\nrecase 0009-Wheel.md adr/0009-wheel.md\nend\n",
                             id));
    assert_text(recover_in(root, (Scope){0}), "");
    assert_text(scratch_read(root, STR("adr/0009-Wheel.md")), "# Wheel\n");
    assert_false(has_file(root, moving));
    assert_false(has_file(root, JOURNAL));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(new_files_follow_the_umask_and_renamed_ones_keep_their_mode),
        TEST(a_folder_that_still_holds_a_file_stays),
        TEST(a_file_that_changed_since_it_was_read_stops_the_write),
        TEST(a_new_path_must_be_free_and_plain),
        TEST(a_name_that_is_too_long_leaves_nothing_behind),
        TEST(no_path_is_written_twice_and_no_symbolic_link_renamed),
        TEST(paths_may_lead_out_of_the_root),
        TEST(a_journal_without_its_seal_replaces_only_records),
        TEST(a_sealed_journal_replaces_any_file_that_holds_the_text_it_names),
        TEST(even_a_sealed_journal_stays_in_the_root_and_its_places),
        TEST(a_file_left_between_two_letter_cases_gets_its_name_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
