/* The diagnostics follow the buffers, the disk and the roots. */
#include <unistd.h>

#include "server/fixture.h"

#define MISSPELT "---\nStatus: accepted\n---\n"

static void report_change(Editor *editor, const char *path) {
    editor_notify(editor, "workspace/didChangeWatchedFiles",
                  parse("{'changes': [{'uri': '%s', 'type': 2}]}", editor_uri(editor, path)));
}

static void put_and_report(Editor *editor, const char *path, const char *text) {
    put(editor->root, path, text);
    report_change(editor, path);
}

static void it_follows_records_on_disk(void **state) {
    (void)state;
    Editor editor = editor_start(small_root(), ABLE_CLIENT);
    assert_contains(dump(editor.inbox), "workspace/didChangeWatchedFiles");
    editor_open_uri(&editor, editor_uri(&editor, NEW_ONE),
                    STR(ACCEPTED("related: ADR-0003\n") "![a](a.png)\n"));
    assert_text(editor_findings(&editor),
                NEW_ONE ":2:9-2:17 unknown-reference\n" NEW_ONE ":4:5-4:10 broken-link\n");
    put_and_report(&editor, "docs/adr/a.png", "");
    put_and_report(&editor, "docs/adr/0003-c.md", ACCEPTED("supersedes: ADR-0001\n"));
    assert_text(editor_findings(&editor), "");
    put_and_report(&editor, "docs/adr/0003-c.md", ACCEPTED("supersedes: ADR-0002\n"));
    assert_contains(editor_findings(&editor), "missing-back-reference");
    assert_int_equal(unlink(scratch_path(editor.root, "docs/adr/0003-c.md")), 0);
    report_change(&editor, "docs/adr/0003-c.md");
    assert_text(editor_findings(&editor), NEW_ONE ":2:9-2:17 unknown-reference\n");
    finish(&editor);
}

static void it_follows_settings_and_the_baseline(void **state) {
    (void)state;
    Str root = small_root();
    put(root, OLD, MISSPELT);
    put(root, ".adrfix.yml", "rules:\n  key-spelling: off\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, OLD);
    assert_text(editor_findings(&editor), "");
    put_and_report(&editor, ".adrfix.yml", "profile: madr\n");
    assert_text(editor_findings(&editor), OLD ":1:0-1:6 key-spelling\n");

    put_and_report(&editor, ".adrfix.yml", "profile: nonsense\n");
    assert_text(editor_findings(&editor), "");
    editor_change(&editor, OLD, STR(MISSPELT "\n"));
    assert_json(editor_ask(&editor, "codeAction", OLD, 1, 0), "[]");
    assert_contains(dump(at(editor.inbox, "1")), ".adrfix.yml:1");
    assert_int_equal(json_array_size(editor.inbox), 2);
    put_and_report(&editor, ".adrfix.yml", "profile: madr\n");
    assert_text(editor_findings(&editor), OLD ":1:0-1:6 key-spelling\n");

    StrList command =
        words_of(str_format(&test_arena, "\"%s\" --update-baseline", adrfix_program.data));
    assert_int_equal(process_run(root, command, STR("")).status, 0);
    report_change(&editor, ".adrfix-baseline.json");
    assert_text(editor_findings(&editor), "");
    finish(&editor);
}

static void it_looks_for_itself_if_the_client_does_not(void **state) {
    (void)state;
    Editor editor = editor_start(small_root(), "{}");
    editor_open(&editor, OLD);
    assert_text(editor_findings(&editor), "");
    put(editor.root, NEW_ONE, ACCEPTED("supersedes: ADR-0001\n"));
    while (!str_contains(dump(editor.diagnostics), STR("missing-back-reference")))
        json_decref(editor_receive(&editor));
    put(editor.root, NEW_ONE, ACCEPTED(""));
    editor_tell(&editor, "didSave", OLD);
    assert_text(editor_findings(&editor), "");
    finish(&editor);
}

/* A stamp that is as new as the reading is in doubt, and the root is then read again anyway. */
static void let_stamps_settle(void) {
    usleep(100 * 1000);
}

static void it_sees_a_new_image_without_being_told(void **state) {
    (void)state;
    Str root = small_root();
    put(root, OLD, ACCEPTED("") "![Flow](img/flow.png)\n");
    put(root, "docs/adr/img/other.png", "");
    let_stamps_settle();
    Editor editor = editor_start(root, "{}");
    editor_open(&editor, OLD);
    assert_contains(editor_findings(&editor), "broken-link");
    put(root, "docs/adr/img/flow.png", "");
    while (str_contains(dump(editor.diagnostics), STR("broken-link")))
        json_decref(editor_receive(&editor));
    finish(&editor);
}

static void git(Str root, const char *arguments) {
    Str line =
        str_format(&test_arena, "git -c user.name=t -c user.email=t@example.com %s", arguments);
    assert_int_equal(process_run(root, words_of(line), STR("")).status, 0);
}

static void it_learns_of_a_rename_once_git_does(void **state) {
    (void)state;
    Str root = small_root();
    put(root, OLD, ACCEPTED("") "See [notes](../notes.md).\n");
    put(root, "docs/notes.md", "Text\n");
    git(root, "init -q");
    git(root, "add -A");
    git(root, "commit -qm one");
    assert_int_equal(
        rename(scratch_path(root, "docs/notes.md"), scratch_path(root, "docs/handbook.md")), 0);
    let_stamps_settle();
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, OLD);
    assert_contains(editor_findings(&editor), "broken-link");
    assert_false(str_contains(dump(editor.diagnostics), STR("handbook.md")));
    git(root, "add -A");
    editor_tell(&editor, "didSave", OLD);
    editor_settle(&editor);
    assert_contains(dump(editor.diagnostics), "handbook.md");
    finish(&editor);
}

static void each_root_has_its_own_settings(void **state) {
    (void)state;
    Str top = scratch_new();
    const char *const records[] = {"a/" OLD, "a/inner/" OLD, "b/" OLD, "loose/" OLD};
    EACH_IN (const char *const, path, records)
        put(top, *path, MISSPELT);
    put(top, "a/.adrfix.yml", "rules:\n  key-spelling: off\n");
    Editor editor = editor_spawn(top, "server");
    editor_request(&editor, "initialize",
                   parse("{'workspaceFolders': [{'uri': '%s'}, {'uri': 'vfs://x'}]}",
                         editor_uri(&editor, "a")));
    EACH_IN (const char *const, path, records)
        editor_open(&editor, *path);
    assert_text(editor_findings(&editor),
                "b/" OLD ":1:0-1:6 key-spelling\nloose/" OLD ":1:0-1:6 key-spelling\n");
    put_and_report(&editor, "a/inner/.adrfix.yml", "profile: madr\n");
    assert_contains(editor_findings(&editor), "a/inner/" OLD ":1:0-1:6 key-spelling\n");

    /* Only as a workspace folder is `b` one root. */
    editor_open_uri(&editor, editor_uri(&editor, "b/guides/one.md"), STR("[a](../" OLD ")\n"));
    assert_json(editor_ask(&editor, "definition", "b/guides/one.md", 0, 1), "null");
    editor_notify(
        &editor, "workspace/didChangeWorkspaceFolders",
        parse("{'event': {'added': [{'uri': '%s'}], 'removed': []}}", editor_uri(&editor, "b")));
    assert_text(json_str(at(editor_ask(&editor, "definition", "b/guides/one.md", 0, 1), "uri")),
                editor_uri(&editor, "b/" OLD));
    finish(&editor);
}

/* The old record leans on the new one for its successor, and for the fifth vote for capitals. */
static void half_typed_yaml_gives_one_finding(void **state) {
    (void)state;
    Str root = scratch_new();
    put(root, OLD, "---\nstatus: Superseded by ADR-0002\nsuperseded-by: ADR-0002\n---\n");
    put(root, NEW_ONE, "---\nstatus: Accepted\nsupersedes: ADR-0001\n---\n");
    put(root, "docs/adr/README.md", "- [1](0001-redux.md)\n");
    for (int i = 3; i <= 5; i++)
        put(root, str_format(&test_arena, "docs/adr/000%d-x.md", i).data,
            "---\nstatus: Accepted\n---\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, OLD);
    editor_open(&editor, NEW_ONE);
    assert_text(editor_findings(&editor), "");
    Str typed = STR("[\"ADR-0001\"]");
    for (size_t len = 1; len < typed.len; len++) {
        editor_change(&editor, NEW_ONE,
                      str_format(&test_arena, "---\nstatus: Accepted\nsupersedes: %.*s\n---\n",
                                 (int)len, typed.data));
        Str found = editor_findings(&editor);
        assert_true(str_starts(found, STR(NEW_ONE)));
        assert_text(str_from(found, str_find_char(found, ' ')), " invalid-frontmatter\n");
    }
    /* Meanwhile the other record's own faults do show. */
    editor_change(
        &editor, OLD,
        STR("---\nstatus: Superseded by ADR-0002\nsuperseded-by: ADR-0002\ndate: x\n---\n"));
    assert_contains(editor_findings(&editor), OLD ":3:6-3:7 date-format\n" NEW_ONE);
    assert_false(str_contains(editor_findings(&editor), STR("status-value")));
    editor_change(&editor, NEW_ONE, STR("---\nstatus: Accepted\nsupersedes: ADR-0001\n---\n"));
    assert_text(editor_findings(&editor), OLD ":3:6-3:7 date-format\n");
    finish(&editor);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_records_on_disk),
        cmocka_unit_test(it_follows_settings_and_the_baseline),
        cmocka_unit_test(it_looks_for_itself_if_the_client_does_not),
        cmocka_unit_test(it_sees_a_new_image_without_being_told),
        cmocka_unit_test(it_learns_of_a_rename_once_git_does),
        cmocka_unit_test(each_root_has_its_own_settings),
        cmocka_unit_test(half_typed_yaml_gives_one_finding),
    };
    return find_program(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
