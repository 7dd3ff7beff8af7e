/* No edit is given that could land in the wrong place. */
#include <unistd.h>

#include "server/fixture.h"

#define SLIP ACCEPTED("date: 2020/1/2\n")
#define CLAIM ACCEPTED("supersedes: ADR-0001\n")
#define LINK "[a](" OLD ")\n"

static bool edits_at(Editor *editor, int line) {
    return str_contains(dump(editor_ask(editor, "codeAction", NEW_ONE, line, 0)), STR("newText"));
}

static Str fix_all_error(Editor *editor) {
    json_t *params = parse("{'textDocument': {'uri': '%s'}, 'context': {'only': ['source']},"
                           "'range': {'start': {'line': 0, 'character': 0},"
                           "'end': {'line': 0, 'character': 0}}}",
                           editor_uri(editor, NEW_ONE));
    return dump(at(editor_request(editor, "textDocument/codeAction", params), "error"));
}

static Editor start_with(const char *text) {
    Editor editor = editor_start(small_root(), ABLE_CLIENT);
    editor_open_uri(&editor, editor_uri(&editor, NEW_ONE), str_of(text));
    return editor;
}

static void send_changes(Editor *editor, const char *changes) {
    editor_send_text(editor, str_format(&test_arena,
                                        "{\"method\": \"textDocument/didChange\", \"params\": "
                                        "{\"textDocument\": {\"uri\": \"%s\"}, "
                                        "\"contentChanges\": %s}}",
                                        editor_uri(editor, NEW_ONE), changes));
}

static void nothing_is_edited_past_a_lone_cr(void **state) {
    (void)state;
    Editor editor = start_with(SLIP "# B\n\none\rtwo\n\n[a](0009-redux.md)\nADR-");
    assert_true(edits_at(&editor, 2));
    assert_contains(editor_findings(&editor), ":9:4-9:17 broken-link");
    assert_false(edits_at(&editor, 9));
    assert_contains(fix_all_error(&editor), "lone CR");
    assert_json(editor_ask(&editor, "completion", NEW_ONE, 10, 4), "null");

    put(editor.root, "README.md", "one\r\r\n" LINK);
    assert_json(rename_edit(&editor, OLD, "docs/adr/0001-b.md"), "null");
    assert_contains(dump(editor.inbox), "README.md has a lone CR");
    finish(&editor);
}

static void the_encoding_counts_past_the_head(void **state) {
    (void)state;
    Editor editor = start_with(CLAIM);
    assert_true(edits_at(&editor, 2));
    put(editor.root, OLD,
        str_format(&test_arena, ACCEPTED("") "# A\n\n## Context\n\nx\n\n## More\n\nx%9000s\xE9\n",
                   "")
            .data);
    assert_false(edits_at(&editor, 2));
    assert_contains(fix_all_error(&editor), OLD " is not UTF-8");
    finish(&editor);
}

static void a_buffer_that_is_no_unicode_gets_only_diagnostics(void **state) {
    (void)state;
    static const char *const CHANGES[] = {
        "[{\"text\": \"---\\nstatus: accepted\\nx: \xE9\\ndate: 2020/1/2\\n---\\n\"}]",
        "[{\"text\": \"---\\nstatus: accepted\\nx: \\ud801\\ndate: 2020/1/2\\n---\\n\"}]"};
    Editor editor = start_with(SLIP);
    EACH_IN (const char *const, changes, CHANGES) {
        send_changes(&editor, *changes);
        assert_text(editor_findings(&editor), NEW_ONE ":3:6-3:14 date-format\n");
        assert_false(edits_at(&editor, 3));
        editor_change(&editor, NEW_ONE, STR(SLIP));
        assert_true(edits_at(&editor, 2));
    }
    finish(&editor);
}

static void a_lost_change_holds_edits_until_a_whole_text(void **state) {
    (void)state;
    Editor editor = start_with(SLIP);
    editor_send_text(&editor, STR("{"));
    editor_reply(&editor);
    assert_true(edits_at(&editor, 2));
    send_changes(&editor, "[{\"text\": ");
    editor_reply(&editor);
    assert_false(edits_at(&editor, 2));

    static const char *const UNREADABLE[] = {"7", "[{\"range\": 7, \"text\": \"\"}]"};
    EACH_IN (const char *const, changes, UNREADABLE) {
        editor_change(&editor, NEW_ONE, STR(SLIP));
        assert_true(edits_at(&editor, 2));
        send_changes(&editor, *changes);
        send_changes(&editor, "[{\"text\": \"x\", \"range\": {\"start\": {\"line\": 4, "
                              "\"character\": 0}, \"end\": {\"line\": 4, \"character\": 0}}}]");
        assert_false(edits_at(&editor, 2));
    }
    finish(&editor);
}

static void a_page_that_is_open_through_a_link_is_edited_once(void **state) {
    (void)state;
    Editor editor = start_with(ACCEPTED(""));
    put(editor.root, "README.md", LINK);
    assert_int_equal(symlink("../README.md", scratch_path(editor.root, "docs/index.md")), 0);
    editor_open_uri(&editor, editor_uri(&editor, "docs/index.md"), STR("Unsaved\n" LINK));
    json_t *changes = at(rename_edit(&editor, OLD, "docs/adr/0001-b.md"), "documentChanges");
    assert_int_equal(json_array_size(changes), 1);
    assert_text(json_str(at(changes, "0.textDocument.uri")), editor_uri(&editor, "docs/index.md"));
    assert_json(at(changes, "0.edits.0.range.start.line"), "1");
    assert_json(at(changes, "0.edits.0.newText"), "'docs/adr/0001-b.md'");
    finish(&editor);
}

static void a_record_whose_buffer_may_differ_is_left(void **state) {
    (void)state;
    static const char *const CASES[][2] = {{"a.txt", "no Markdown name"},
                                           {"sub/a.md", "in another root"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Editor editor = start_with(CLAIM);
        put(editor.root, "sub/.adrfix.yml", "");
        put(editor.root, CASES[i][0], ACCEPTED(""));
        assert_int_equal(unlink(scratch_path(editor.root, OLD)), 0);
        assert_int_equal(
            symlink(scratch_path(editor.root, CASES[i][0]), scratch_path(editor.root, OLD)), 0);
        editor_open_uri(&editor, editor_uri(&editor, CASES[i][0]), STR("\n" ACCEPTED("")));
        assert_false(edits_at(&editor, 2));
        assert_contains(fix_all_error(&editor), CASES[i][1]);
        finish(&editor);
    }
    Editor editor = start_with(CLAIM);
    assert_int_equal(link(scratch_path(editor.root, OLD), scratch_path(editor.root, "a.md")), 0);
    editor_open(&editor, "a.md");
    assert_contains(fix_all_error(&editor), "open under another name");
    finish(&editor);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_edited_past_a_lone_cr),
        cmocka_unit_test(the_encoding_counts_past_the_head),
        cmocka_unit_test(a_buffer_that_is_no_unicode_gets_only_diagnostics),
        cmocka_unit_test(a_lost_change_holds_edits_until_a_whole_text),
        cmocka_unit_test(a_page_that_is_open_through_a_link_is_edited_once),
        cmocka_unit_test(a_record_whose_buffer_may_differ_is_left),
    };
    return find_program(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
