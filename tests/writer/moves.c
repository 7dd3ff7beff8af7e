#include "writer/moves.h"

#include <fcntl.h>

#include "base/path.h"
#include "patch/writer.h"

static const struct {
    ChangeKind kind;
    const char *old_path;
    const char *path;
    const char *old;
    const char *text; /* NULL if it stays */
} FILES[] = {
    {CHANGE_MODIFY, "tools/check.sh", "tools/check.sh", "cat 0002-b.md\n", "cat 0003-b.md\n"},
    {CHANGE_RENAME, "adr/0002-b.md", "adr/0003-b.md", "# 2. B\n", "# 3. B\n"},
    {CHANGE_RENAME, "adr/0002-c/img/c.svg", "adr/0004-c/img/c.svg", "<svg/>", NULL},
    {CHANGE_CREATE, NULL, "docs/empty/new/0001-n.md", NULL,
     "# A new record, long enough to be written in two parts\n"},
    {CHANGE_RELY, "adr/0002-a.md", "adr/0002-a.md", "# 2. A\n", NULL},
};

Fixture moves_new(void) {
    Fixture fixture = {.root = scratch_new()};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (FILES[i].old)
            tree_put(&fixture.old, str_of(FILES[i].old_path), str_of(FILES[i].old));
        tree_put(&fixture.repaired, str_of(FILES[i].path),
                 str_of(FILES[i].text ? FILES[i].text : FILES[i].old));
    }
    moves_reset(&fixture);
    return fixture;
}

void moves_reset(const Fixture *fixture) {
    fixture_reset(fixture);
    assert_int_equal(mkdir(scratch_path(fixture->root, "docs"), S_IRWXU), 0);
    assert_int_equal(mkdir(scratch_path(fixture->root, "docs/empty"), S_IRWXU), 0);
}

FileChange change_of(Str root, ChangeKind kind, Str old_path, Str path, const char *text) {
    if (kind == CHANGE_CREATE)
        return change_create(&test_arena, path, str_of(text));
    FileChange change = {.kind = kind, .old_path = old_path, .path = path};
    assert_true(file_load(&test_arena, (Str){0}, path_join(&test_arena, root, old_path),
                          SIZE_MAX - 2, &change.old, NULL));
    if (text)
        PUSH(&test_arena, &change.splices, (Splice){{0, change.old.text.len}, str_of(text)});
    return change;
}

FileChangeList moves_changes(Str root) {
    FileChangeList changes = {0};
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        PUSH(&test_arena, &changes,
             change_of(root, FILES[i].kind, str_of(FILES[i].old_path), str_of(FILES[i].path),
                       FILES[i].text));
    return changes;
}

void assert_moves_tree(const Fixture *fixture, Tree expected) {
    assert_tree(fixture->root, expected);
    bool is_written = tree_find(expected, STR("adr/0004-c/img/c.svg"));
    assert_int_equal(has_file(fixture->root, STR("adr/0002-c")), !is_written);
    assert_int_equal(has_file(fixture->root, STR("adr/0004-c")), is_written);
    assert_int_equal(has_file(fixture->root, path_folder(CREATED)),
                     tree_find(expected, CREATED) != NULL);
    assert_true(has_file(fixture->root, STR("docs/empty")));
}

static Str outcome_of(bool ok, Error *error) {
    Str message = str_copy(&test_arena, error->message);
    error_free(error);
    return ok == (message.len == 0) ? message : STR("the result and the error disagree");
}

Str apply_changes(Str root, FileChangeList changes) {
    Error error = {0};
    return outcome_of(writer_apply(root, changes, (Progress){0}, &error), &error);
}

Str apply_change(Str root, FileChange change) {
    return apply_changes(root, (FileChangeList){&change, 1});
}

Str recover_in(Str root, Scope scope) {
    Error error = {0};
    return outcome_of(!recovery_is_pending(root) || recovery_run(root, scope, &error), &error);
}
