/* git and GNU patch make of a diff what the writer makes of its changes. */
#include "patch/change.h"
#include "writer/moves.h"

static void assert_diff_is_the_write(Str root, FileChangeList changes) {
    Tree old = tree_read(root);
    Str diff = diff_render_all(&test_arena, changes);
    assert_text(apply_changes(root, changes), "");
    const Str commands[] = {STR("git apply --whitespace=nowarn"), STR("patch -p1 --batch")};
    EACH_IN (const Str, command, commands) {
        Str copy = scratch_new();
        tree_write(copy, old);
        Outcome outcome = process_run(copy, words_of(*command), diff);
        if (outcome.status != 0)
            fail_test("%.*s: %.*s%.*s\n%.*s", FMT(*command), FMT(outcome.out), FMT(outcome.err),
                      FMT(diff));
        assert_tree(copy, tree_read(root));
        scratch_remove(copy);
    }
    scratch_remove(root);
}

static void each_kind_of_change_has_its_header(void **state) {
    (void)state;
    Fixture fixture = moves_new();
    assert_text(diff_render_all(&test_arena, moves_changes(fixture.root)),
                "--- a/tools/check.sh\n+++ b/tools/check.sh\n"
                "@@ -1,1 +1,1 @@\n-cat 0002-b.md\n+cat 0003-b.md\n"
                "diff --git a/adr/0002-b.md b/adr/0003-b.md\n"
                "rename from adr/0002-b.md\nrename to adr/0003-b.md\n"
                "--- a/adr/0002-b.md\n+++ b/adr/0003-b.md\n"
                "@@ -1,1 +1,1 @@\n-# 2. B\n+# 3. B\n"
                "diff --git a/adr/0002-c/img/c.svg b/adr/0004-c/img/c.svg\n"
                "similarity index 100%\n"
                "rename from adr/0002-c/img/c.svg\nrename to adr/0004-c/img/c.svg\n"
                "diff --git a/docs/empty/new/0001-n.md b/docs/empty/new/0001-n.md\n"
                "new file mode 100644\n"
                "--- /dev/null\n+++ b/docs/empty/new/0001-n.md\n"
                "@@ -0,0 +1,1 @@\n+# A new record, long enough to be written in two parts\n");
    assert_diff_is_the_write(fixture.root, moves_changes(fixture.root));
}

static void odd_names_and_texts_apply_in_any_order(void **state) {
    (void)state;
    static const char *const NAMES[] = {"a.md",       "a b.md",  "ends ",       "q\"uote",
                                        "back\\",     "t\tab",   "line\nbreak", "\xC3\xA4.md",
                                        "\xC3\xA4 x", " b/x b/y"};
    static const struct {
        ChangeKind kind;
        const char *old;
        const char *text;
    } CHANGES[] = {{CHANGE_RENAME, "same\n", NULL},     {CHANGE_MODIFY, "a\n", "b\n"},
                   {CHANGE_CREATE, NULL, ""},           {CHANGE_RENAME, "", NULL},
                   {CHANGE_CREATE, NULL, "no newline"}, {CHANGE_RENAME, "a\nb", "a\nc"},
                   {CHANGE_RENAME, "same\n", "same\n"}};
    for (size_t n = 0; n < COUNT_OF(NAMES); n++) {
        Str root = scratch_new();
        FileChangeList changes = {0};
        for (size_t i = 0; i < COUNT_OF(CHANGES); i++) {
            size_t row = (i + n) % COUNT_OF(CHANGES);
            ChangeKind kind = CHANGES[row].kind;
            Str path = str_format(&test_arena, "new/%zu%s", i, NAMES[n]);
            Str old_path = str_format(&test_arena, "old/%zu%s", i, NAMES[i % 2 ? n : 0]);
            if (kind == CHANGE_MODIFY)
                old_path = path = str_format(&test_arena, "%.*s.md", FMT(path));
            if (CHANGES[row].old)
                scratch_write(root, old_path, str_of(CHANGES[row].old));
            PUSH(&test_arena, &changes, change_of(root, kind, old_path, path, CHANGES[row].text));
        }
        assert_diff_is_the_write(root, changes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_change_has_its_header),
        cmocka_unit_test(odd_names_and_texts_apply_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
