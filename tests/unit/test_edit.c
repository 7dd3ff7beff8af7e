/* How each edit looks. */
#include "support/documents.h"
#include "support/test.h"

typedef struct {
    const char *before;
    Edit edit;         /* on the first field, unless it names a new key */
    const char *after; /* NULL if the edit must be refused */
} Example;

static void check(const Example *example, const char *open, const char *close) {
    Document document =
        document_of(&test_arena, str_format(&test_arena, "%s%s%s", open, example->before, close));
    Edit edit = example->edit;
    if (!edit.key || edit.kind == EDIT_RENAME)
        edit.statement = document.statements.items;
    assert_int_equal(!edit_obstacle(&document, &edit), example->after != NULL);
    if (!example->after)
        return;
    SpliceList splices;
    assert_true(edit_splices(&test_arena, &document, (EditList){&edit, 1}, &splices));
    Str result = splices_apply(&test_arena, document.text, splices);
    assert_text(result, str_format(&test_arena, "%s%s%s", open, example->after, close).data);
    Document after = document_of(&test_arena, result);
    assert_int_equal(edit_verify(&test_arena, &document, (EditList){&edit, 1}, &after),
                     VERDICT_AS_MEANT);
}

#define ADD                                                                                        \
    {                                                                                              \
        .kind = EDIT_ADD_ITEM, .text = { "X", 1 }                                                  \
    }
#define SET                                                                                        \
    {                                                                                              \
        .kind = EDIT_SET_VALUE, .text = { "X", 1 }                                                 \
    }
#define NEW_KEY                                                                                    \
    {                                                                                              \
        .kind = EDIT_SET_VALUE, .key = "n", .text = { "X", 1 }                                     \
    }
#define REMOVE                                                                                     \
    { .kind = EDIT_REMOVE }
#define REMOVE_ITEM(index)                                                                         \
    { .kind = EDIT_REMOVE_ITEM, .item = (index) }

static void frontmatter_edits_follow_the_style(void **state) {
    (void)state;
    const Example examples[] = {
        {"k: [a,b]\n", ADD, "k: [a,b,X]\n"},
        {"k: [ 'a' ]\n", ADD, "k: [ 'a', 'X' ]\n"},
        {"k: [\n  a # c\n]\n", ADD, "k: [\n  a, # c\n  X\n]\n"},
        {"k: [\n  a,\n]\n", ADD, "k: [\n  a,\n  X,\n]\n"},
        {"k:\n  -   \"a\"\n# c\n", ADD, "k:\n  -   \"a\"\n  -   \"X\"\n# c\n"},
        {"k: a (b, c)\n", ADD, "k: [\"a (b, c)\", X]\n"},
        {"k: \n", ADD, "k: X\n"},
        {"k:  # c\n", ADD, "k: X  # c\n"},
        {"k: [none]\n",
         {.kind = EDIT_ADD_ITEM, .text = {"X", 1}, .manner.replaces = true},
         "k: [X]\n"},
        {"k:\n  -\n",
         {.kind = EDIT_ADD_ITEM, .text = {"X", 1}, .manner.replaces = true},
         "k:\n  - X\n"},
        {"k: 'a'  # c\n", SET, "k: 'X'  # c\n"},
        {"k: a\n  b\nz: 1\n", SET, "k: X\nz: 1\n"},
        {"k:\n  - a # c\n", SET, "k: X\n# c\n"},
        {"k: [a, b, c]\n", REMOVE_ITEM(0), "k: [b, c]\n"},
        {"k: [a, b, c]\n", REMOVE_ITEM(2), "k: [a, b]\n"},
        {"k: [\n  a, # c\n  b\n]\n", REMOVE_ITEM(0), "k: [\n  # c\n  b\n]\n"},
        {"k:\n  - a # c\n  - b\n", REMOVE_ITEM(0), "k:\n  # c\n  - b\n"},
        {"k: # c\n  # d\n  - 'a # b' # e\nz: 1\n", REMOVE, "# c\n# d\n# e\nz: 1\n"},
        {"k: a\n", REMOVE, ""},
        {"{k: a, z: 1}\n", REMOVE, "{z: 1}\n"},
        {"\"k\" : a\n", {.kind = EDIT_RENAME, .key = "n"}, "\"n\" : a\n"},
        {"  k: a\n\n# c\n", NEW_KEY, "  k: a\n\n# c\n  n: X\n"},
        {"k: &x a\n", SET, NULL},
        {"k: !!str a\n", ADD, NULL},
        {"k: |\n  a\n", REMOVE, NULL},
        {"k: { a # c\n }\n", SET, NULL},
        {"k: &x {a: b}\n<<: *x\n", NEW_KEY, NULL},
    };
    EACH_IN (const Example, example, examples)
        check(example, "---\n", "---\n# Title\n");
}

static void body_edits_leave_valid_markdown(void **state) {
    (void)state;
    const Example examples[] = {
        {"# T\n\n* Status: a\n\nText\n", REMOVE, "# T\n\nText\n"},
        {"# T\nStatus: a\n\nText\n", REMOVE, "# T\n\nText\n"},
        {"# T\n\n## Status\n\na", REMOVE, "# T"},
        {"# T\r\n\r\n## Status\r\n\r\na\r\n", REMOVE, "# T\r\n"},
        {"# T\n\n| | |\n|-|-|\n| Status | a |\n\nText\n", REMOVE, "# T\n\nText\n"},
        {"# T\n\n## Status\n\na\n\n### Why\n", REMOVE, NULL},
        {"# T\n\n## Status\n\na\n\n## Status\n\na\n", REMOVE, NULL},
        {"\xEF\xBB\xBF# T\r\n", NEW_KEY, "\xEF\xBB\xBF---\r\nn: X\r\n---\r\n\r\n# T\r\n"},
        {"\n# T\n", NEW_KEY, "---\nn: X\n---\n\n# T\n"},
    };
    EACH_IN (const Example, example, examples)
        check(example, "", "");
}

static void no_removal_changes_how_a_neighbour_reads(void **state) {
    (void)state;
    const char *const texts[] = {"# T\n\nText\n* Status: a\n---\n",
                                 "# T\n\n* Status: a\nOwner: b\n---\n",
                                 "# T\n\nOwner: b\\\nStatus: a\n\nText\n"};
    EACH_IN (const char *const, text, texts) {
        Document before = document_of(&test_arena, str_of(*text));
        EditList edits = {&(Edit){EDIT_REMOVE, .statement = before.statements.items}, 1};
        SpliceList splices;
        assert_true(edit_splices(&test_arena, &before, edits, &splices));
        Document after = document_of(&test_arena, splices_apply(&test_arena, before.text, splices));
        assert_int_equal(edit_verify(&test_arena, &before, edits, &after), VERDICT_BODY_DIFFERS);
    }
}

static void verification_notices_a_stray_change(void **state) {
    (void)state;
    Document before = document_of(&test_arena, STR("---\nk: a\nz: [1, 2]\n---\n"));
    Edit edit = SET;
    edit.statement = before.statements.items;
    const char *const wrong[] = {"k: a\nz: [1, 2]\n", "k: X\nz: [1]\n",          "k: X\n",
                                 "z: [1, 2]\nk: X\n", "k: X\nz: [1, 2]\ny: 3\n", "k: X: x\n"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        Document after =
            document_of(&test_arena, str_format(&test_arena, "---\n%s---\n", wrong[i]));
        assert_int_equal(edit_verify(&test_arena, &before, (EditList){&edit, 1}, &after),
                         VERDICT_WRONG);
    }
}

static void verification_notices_a_stray_change_in_the_body(void **state) {
    (void)state;
    Document before = document_of(
        &test_arena, STR("# T\n\nText\n\n* Status: a\n* Date: b\n* More\n\n## C\n\nEnd\n"));
    Edit edit = {.kind = EDIT_REMOVE, .statement = before.statements.items};
    const char *const texts[] = {
        "# T\n\nText\n\n* Date: b\n* More\n\n## C\n\nEnd\n", /* as meant */
        "# T\n\nText\n\n* Status: a\n* Date: b\n* More\n\n## C\n\nEnd\n",
        "# T\n\nText\n\n* Date: c\n* More\n\n## C\n\nEnd\n",
        "# T\n\nText\n\n* Date: b\n\n## C\n\nEnd\n",
        "# T\n\n* Date: b\n* More\n\n## C\n\nEnd\n",
        "# T\n\nText\n---\n* Date: b\n* More\n\n## C\n\nEnd\n",
        "# T\n\nText\n\n* Date: b\n  * More\n\n## C\n\nEnd\n",
        "# T\n\nText\n\n* Date: b\n* More\n\n## C\n\nAnd\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Document after = document_of(&test_arena, str_of(texts[i]));
        assert_int_equal(edit_verify(&test_arena, &before, (EditList){&edit, 1}, &after),
                         i ? VERDICT_BODY_DIFFERS : VERDICT_AS_MEANT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frontmatter_edits_follow_the_style),
        cmocka_unit_test(body_edits_leave_valid_markdown),
        cmocka_unit_test(no_removal_changes_how_a_neighbour_reads),
        cmocka_unit_test(verification_notices_a_stray_change),
        cmocka_unit_test(no_removal_changes_how_a_neighbour_reads),
        cmocka_unit_test(verification_notices_a_stray_change_in_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
