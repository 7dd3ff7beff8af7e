/* What a write keeps, and what it refuses. */
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/disk.h"
#include "patch/writer.h"
#include "writer/fixture.h"

static int set_up(void **state) {
    Fixture fixture = fixture_new();
    *state = arena_copy(&test_arena, &fixture, sizeof fixture);
    return 0;
}

static int tear_down(void **state) {
    scratch_remove(((const Fixture *)*state)->root);
    return 0;
}

static void mode_and_owner_survive_and_other_files_are_untouched(void **state) {
    const Fixture *fixture = *state;
    const char *path = IN(fixture->root, OLDER);
    assert_true(geteuid() != 0 || chown(path, 1234, 5678) == 0);
    assert_int_equal(chmod(path, 0750), 0);
    struct stat before = status_of(fixture->root, OLDER);
    struct stat other = status_of(fixture->root, STR("adr/0004-d.md"));
    assert_text(fixture_write(fixture->root), "");
    assert_tree(fixture->root, fixture->repaired);
    struct stat after = status_of(fixture->root, OLDER);
    assert_int_equal(after.st_mode, before.st_mode);
    assert_int_equal(after.st_uid, before.st_uid);
    assert_int_equal(after.st_gid, before.st_gid);
    assert_int_equal(status_of(fixture->root, STR("adr/0004-d.md")).st_ino, other.st_ino);
}

static void replace_by_link(const Fixture *fixture, Str folder) {
    const char *link = IN(fixture->root, OLDER);
    scratch_write(folder, STR("real/a.md"), scratch_read(fixture->root, OLDER));
    assert_int_equal(unlink(link), 0);
    assert_int_equal(symlink(scratch_path(folder, "real/a.md"), link), 0);
}

static void a_symlinked_record_is_edited_at_its_target(void **state) {
    const Fixture *fixture = *state;
    replace_by_link(fixture, fixture->root);
    adrfix *run = fixture_open(fixture->root);
    assert_true(adrfix_write(run));
    assert_string_equal(adrfix_change_at(run, 0)->path, "real/a.md");
    adrfix_free(run);
    assert_true(S_ISLNK(status_of(fixture->root, OLDER).st_mode));
    assert_text(scratch_read(fixture->root, STR("real/a.md")),
                str_c(&test_arena, tree_find(fixture->repaired, OLDER)->content));
}

static void nothing_outside_the_root_is_written(void **state) {
    const Fixture *fixture = *state;
    Str outside = scratch_new();
    scratch_write(outside, STR("adr/0009-z.md"), STR("---\nstatus: Approved\n---\n"));
    scratch_write(fixture->root, STR(".adrfix.yml"),
                  str_format(&test_arena, "collections: [adr, '%.*s/adr']\n", FMT(outside)));
    assert_contains(fixture_write(fixture->root), "outside the root");
    scratch_write(fixture->root, STR(".adrfix.yml"), STR(""));
    replace_by_link(fixture, outside);
    Tree inside_before = tree_read(fixture->root);
    Tree outside_before = tree_read(outside);
    assert_contains(fixture_write(fixture->root), "outside the root");
    assert_tree(fixture->root, inside_before);
    assert_tree(outside, outside_before);
    assert_contains(scratch_read(outside, STR("adr/0009-z.md")), "Approved");
    scratch_remove(outside);
}

static void another_name_for_a_hard_linked_record_keeps_the_old_text(void **state) {
    const Fixture *fixture = *state;
    assert_int_equal(link(IN(fixture->root, OLDER), scratch_path(fixture->root, "copy.txt")), 0);
    assert_text(fixture_write(fixture->root), "");
    assert_text(scratch_read(fixture->root, STR("copy.txt")),
                str_c(&test_arena, tree_find(fixture->old, OLDER)->content));
}

static void a_record_changed_since_it_was_read_stops_the_write(void **state) {
    const Fixture *fixture = *state;
    EACH (const TreeFile, file, fixture->old) {
        adrfix *run = fixture_open(fixture->root);
        assert_true(adrfix_plan(run));
        /* The same size, and for the longest record beyond what the plan keeps in memory. */
        scratch_write(
            fixture->root, file->path,
            str_format(&test_arena, "%.*s ", (int)file->content.len - 1, str_chars(file->content)));
        Tree before = tree_read(fixture->root);
        assert_false(adrfix_write(run));
        assert_contains(str_of(adrfix_error(run)), "changed while");
        adrfix_free(run);
        assert_tree(fixture->root, before);
        fixture_reset(fixture);
    }
}

static void two_writes_cannot_interleave(void **state) {
    const Fixture *fixture = *state;
    FolderLock lock;
    Error error = {0};
    assert_true(disk_lock(fixture->root, &lock, &error));
    assert_contains(fixture_write(fixture->root), "another adrfix");
    assert_tree(fixture->root, fixture->old);
    disk_unlock(lock);
    assert_text(fixture_write(fixture->root), "");
}

static void an_unreadable_record_stops_everything(void **state) {
    const Fixture *fixture = *state;
    assert_int_equal(symlink("nowhere", scratch_path(fixture->root, "adr/0007-g.md")), 0);
    assert_contains(fixture_write(fixture->root), "cannot read adr/0007-g.md");
    assert_int_equal(mkfifo(scratch_path(fixture->root, "adr/0006-f.md"), 0600), 0);
    assert_contains(fixture_write(fixture->root), "cannot read adr/0006-f.md");
    assert_text(scratch_read(fixture->root, OLDER),
                str_c(&test_arena, tree_find(fixture->old, OLDER)->content));
}

/* Stored data: these bytes must be understood by every later release. */
static void a_version_1_journal_is_finished(void **state) {
    const Fixture *fixture = *state;
    scratch_write(fixture->root, STR("adr/0005 e.md"), STR("a"));
    scratch_write(fixture->root, STR("adr/.adrfix-0.old"), STR("a"));
    scratch_write(fixture->root, STR("adr/.adrfix-0.new"), STR("foobar"));
    scratch_write(
        fixture->root, STR(".adrfix-journal"),
        STR("adrfix journal 1\naf63dc4c8601ec8c 85944171f73967e8 adr/0005%20e.md\nend\n"));
    assert_text(fixture_write(fixture->root), "");
    assert_text(scratch_read(fixture->root, STR("adr/0005 e.md")), "foobar");
    assert_int_equal(tree_read(fixture->root).count, fixture->old.count + 1);
}

static void a_planted_journal_replaces_nothing_but_records(void **state) {
    const Fixture *fixture = *state;
    Str outside = scratch_new();
    assert_int_equal(symlink(str_c(&test_arena, outside), scratch_path(fixture->root, "adr/link")),
                     0);
    const char *const paths[] = {"adr/build.sh", "adr/README.md", "adr/link/0008-x.md",
                                 scratch_path(outside, "0008-x.md")};
    scratch_write(outside, STR(".adrfix-0.new"), STR("planted"));
    scratch_write(fixture->root, STR("adr/.adrfix-0.new"), STR("planted"));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        scratch_write(fixture->root, str_of(paths[i]), STR("kept"));
        scratch_write(fixture->root, STR(".adrfix-journal"),
                      str_format(&test_arena,
                                 "adrfix journal 1\n%016" PRIx64 " %016" PRIx64 " %s\nend\n",
                                 str_hash(STR("kept")), str_hash(STR("planted")), paths[i]));
        assert_contains(fixture_write(fixture->root), "no record");
        assert_text(scratch_read(fixture->root, str_of(paths[i])), "kept");
    }
    scratch_write(fixture->root, STR(".adrfix-journal"), STR("adrfix journal 3\n"));
    assert_contains(fixture_write(fixture->root), "newer adrfix");
    scratch_remove(outside);
}

static void temporary_files_of_no_journal_are_named_and_kept(void **state) {
    const Fixture *fixture = *state;
    scratch_write(fixture->root, STR("adr/.adrfix-0.old"), STR("someone's only copy"));
    Tree before = tree_read(fixture->root);
    assert_contains(fixture_write(fixture->root), "adr/.adrfix-0.old belongs to another write");
    assert_tree(fixture->root, before);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(mode_and_owner_survive_and_other_files_are_untouched),
        TEST(a_symlinked_record_is_edited_at_its_target),
        TEST(nothing_outside_the_root_is_written),
        TEST(another_name_for_a_hard_linked_record_keeps_the_old_text),
        TEST(a_record_changed_since_it_was_read_stops_the_write),
        TEST(two_writes_cannot_interleave),
        TEST(an_unreadable_record_stops_everything),
        TEST(a_version_1_journal_is_finished),
        TEST(a_planted_journal_replaces_nothing_but_records),
        TEST(temporary_files_of_no_journal_are_named_and_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
