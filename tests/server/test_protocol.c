/* The server's life, its framing, and its positions and URIs. */
#include <unistd.h>

#include "base/path.h"
#include "server/fixture.h"

enum { MIB = 1024 * 1024 };

static void it_lives_from_initialize_to_exit(void **state) {
    (void)state;
    Str root = small_root();
    Editor editor = editor_spawn(root, "server");
    editor_open_uri(&editor, editor_uri(&editor, OLD), STR("---\nstatus: [\n---\n"));
    assert_json(at(editor_request(&editor, "shutdown", NULL), "error.code"), "-32002");
    json_t *reply = editor_request(&editor, "initialize", parse("{'capabilities': {}}"));
    assert_json(at(reply, "result.capabilities.positionEncoding"), "'utf-16'");
    assert_json(at(reply, "result.capabilities.codeActionProvider"), "absent");
    assert_json(at(editor_request(&editor, "initialize", json_object()), "error.code"), "-32600");
    editor_notify(&editor, "initialized", json_object());
    editor_notify(&editor, "$/cancelRequest", parse("{'id': 1}"));
    assert_json(at(editor_request(&editor, "no/such", NULL), "error.code"), "-32601");
    assert_text(editor_findings(&editor), "");
    assert_json(editor.inbox, "[]");
    assert_json(at(editor_request(&editor, "shutdown", NULL), "result"), "null");
    assert_json(at(editor_request(&editor, "textDocument/hover", NULL), "error.code"), "-32600");
    editor_notify(&editor, "exit", NULL);
    assert_int_equal(editor_wait(&editor), 0);

    editor = editor_start(root, "{}");
    editor_notify(&editor, "exit", NULL);
    assert_int_equal(editor_wait(&editor), 1);
    editor = editor_start(root, "{}");
    fputs("Content-Length: 100\r\n\r\n{", editor.to);
    assert_int_equal(editor_wait(&editor), 1);
    scratch_remove(root);
}

static void an_integer_may_have_any_size(void **state) {
    (void)state;
    Editor editor = editor_spawn(small_root(), "server");
    editor_send_text(&editor,
                     STR("{\"id\": \"\\\"18446744073709552000\", \"method\": \"initialize\", "
                         "\"params\": {\"most\": [18446744073709552000, "
                         "-99999999999999999999, 0.12345678901234567890123]}}"));
    json_t *reply = editor_reply(&editor);
    assert_non_null(at(reply, "result.capabilities"));
    assert_text(json_str(at(reply, "id")), "\"18446744073709552000");
    finish(&editor);
}

static Outcome run(Str root, const char *arguments) {
    return process_run(
        root, words_of(str_format(&test_arena, "\"%s\" %s", adrfix_program.data, arguments)),
        STR(""));
}

static void it_takes_the_arguments_that_editors_pass(void **state) {
    (void)state;
    Str root = scratch_new();
    put(root, "server/0001-a.md", ACCEPTED(""));
    Editor editor = editor_spawn(root, "server --stdio --clientProcessId=1");
    assert_non_null(at(editor_request(&editor, "initialize", json_object()), "result"));
    assert_contains(run(root, "./server").err, "Checked 1 record");
    assert_contains(run(root, "server --select nonsense").err, "unknown rule");
    assert_contains(run(root, "server --write").err, "does not go with");
    finish(&editor);
}

static void options_apply_to_every_check(void **state) {
    (void)state;
    Str root = small_root();
    put(root, "docs/own.yml", "rules:\n  date-format: off\n");
    Editor editor = editor_spawn(root, "server -C docs --config own.yml --ignore key-spelling");
    editor_request(&editor, "initialize", json_object());
    editor_open_uri(&editor, editor_uri(&editor, OLD),
                    STR("---\nStatus: maybe\ndate: soon\n---\n"));
    assert_text(editor_findings(&editor), OLD ":1:8-1:13 status-value\n");
    finish(&editor);
}

static void it_goes_on_after_malformed_messages(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"{\"id\": 1, ", "-32700", "null"},
        {"", "-32700", "null"},
        {"{\"id\": 1, \"method\": \"\xFF\"}", "-32700", "null"},
        {"[]", "-32600", "null"},
        {"12", "-32600", "null"},
        {"{\"id\": \"a\"}", "-32600", "'a'"},
        {"{\"id\": 7, \"method\": 7}", "-32600", "7"},
        {"{\"id\": [], \"method\": \"shutdown\"}", "-32600", "null"},
        {"{\"id\": 1, \"method\": \"textDocument/hover\"}", "-32602", "1"},
        {"{\"id\": 1, \"method\": \"textDocument/codeAction\", \"params\": 3}", "-32602", "1"},
        {"{\"id\": 1, \"method\": \"codeAction/resolve\"}", "-32602", "1"},
        {"{\"id\": 1, \"method\": \"workspace/willRenameFiles\", \"params\": {}}", "-32602", "1"},
        {"{\"id\": 1, \"method\": \"workspace/willRenameFiles\", \"params\": {}}", "-32602", "1"},
    };
    Editor editor = editor_start(small_root(), "{}");
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        editor_send_text(&editor, str_of(CASES[i][0]));
        json_t *reply = editor_reply(&editor);
        assert_json(at(reply, "error.code"), CASES[i][1]);
        assert_json(at(reply, "id"), CASES[i][2]);
    }
    /* The body that follows a bad header runs into the next header. */
    fprintf(editor.to, "Content-Length: -2\r\n\r\n{%5000s}", "");
    fflush(editor.to);
    assert_json(at(editor_reply(&editor), "error.code"), "-32700");
    editor_open(&editor, OLD);
    fputs("content-length:2\nContent-Type: application/vscode-jsonrpc\n\n{}", editor.to);
    fflush(editor.to);
    assert_json(at(editor_reply(&editor), "error.code"), "-32600");
    Str opening = str_format(&test_arena,
                             "{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\":"
                             "{\"uri\": \"%s\", \"text\": \"\"}}}",
                             editor_uri(&editor, NEW_ONE));
    fprintf(editor.to, "Content-Length: %zu\r\n\r\n%s\r\n", opening.len, opening.data);
    fflush(editor.to);
    while (!json_object_get(editor.diagnostics, editor_uri(&editor, NEW_ONE)))
        json_decref(editor_receive(&editor));
    editor_notify(&editor, "textDocument/didOpen", json_object());
    editor_change(&editor, OLD, STR("---\nstatus: maybe\n---\n\0"));
    assert_contains(editor_findings(&editor), OLD ":");
    assert_json(at(editor.inbox, "0.method"), "'window/logMessage'");
    finish(&editor);
}

static void it_refuses_more_than_64_mib(void **state) {
    (void)state;
    Editor editor = editor_start(small_root(), "{}");
    size_t limit = (size_t)64 * MIB;
    Str request = STR("{\"id\": 0, \"method\": \"no/such\"}");
    char *body = memset(allocated(malloc(limit + 1)), ' ', limit + 1);
    memcpy(body, request.data, request.len);
    editor_send_text(&editor, (Str){body, limit + 1});
    assert_contains(dump(at(editor_reply(&editor), "error")), "limit of 64 MiB");
    editor_send_text(&editor, (Str){body, limit});
    assert_json(at(editor_reply(&editor), "error.code"), "-32601");
    free(body);
    finish(&editor);
}

static void assert_place(const char *capabilities, Str text, const char *expected) {
    Editor editor = editor_start(small_root(), capabilities);
    editor_open_uri(&editor, editor_uri(&editor, OLD), text);
    assert_text(editor_findings(&editor), str_format(&test_arena, OLD ":%s\n", expected).data);
    finish(&editor);
}

static void positions_count_as_agreed(void **state) {
    (void)state;
    Str wide = STR(ACCEPTED("") "é€𐐀 [a](gone-𐐀.md)\n");
    assert_place("{}", wide, "3:9-3:19 broken-link");
    assert_place("{'general': {'positionEncodings': ['utf-32']}}", wide, "3:9-3:19 broken-link");
    assert_place("{'general': {'positionEncodings': ['utf-16', 'utf-8']}}", wide,
                 "3:14-3:26 broken-link");
    assert_place("{}", STR("---\r\nstatus: accepted\r\ndate: soon\r\n---\r\n"),
                 "2:6-2:10 date-format");
    assert_place("{}", STR(ACCEPTED("") "one\rtwo\r\rx [a](gone.md)\n"), "6:6-6:13 broken-link");
    assert_place("{}", STR("\xEF\xBB\xBF[a](gone.md)\n"), "0:5-0:12 broken-link");
}

static void changes_may_have_ranges_and_half_characters(void **state) {
    (void)state;
    Editor editor = editor_start(small_root(), "{}");
    editor_open_uri(&editor, editor_uri(&editor, OLD), STR(ACCEPTED("") "a\r𐐀b\r\nc"));
    editor_notify(
        &editor, "textDocument/didChange",
        parse(
            "{'textDocument': {'uri': '%s', 'version': 40}, 'contentChanges': ["
            "{'range': {'start': {'line': 4, 'character': 2}, 'end': {'line': 4, 'character': 99}},"
            "'text': '[x](gone'}, {'range': {'start': {'line': 4, 'character': 10},"
            "'end': {'line': 9, 'character': 0}}, 'text': '.md)'}]}",
            editor_uri(&editor, OLD)));
    assert_text(editor_findings(&editor), OLD ":4:6-4:13 broken-link\n");
    assert_json(at(json_object_get(editor.diagnostics, editor_uri(&editor, OLD)), "version"), "40");
    editor_send_text(
        &editor,
        str_format(&test_arena,
                   "{\"method\": \"textDocument/didChange\", \"params\": {\"textDocument\":"
                   "{\"uri\": \"%s\"}, \"contentChanges\": [{\"text\":"
                   "\"\\ud801\\udc00\\ud801 \\\\ud801 [x](gone.md)\"}]}}",
                   editor_uri(&editor, OLD)));
    assert_text(editor_findings(&editor), OLD ":0:15-0:22 broken-link\n");
    finish(&editor);
}

static void uris_keep_the_clients_spelling(void **state) {
    (void)state;
    Str top = scratch_new();
    put(top, "real/docs/adr/0001-é #1.md", ACCEPTED(""));
    assert_int_equal(symlink("real", scratch_path(top, "a link%")), 0);
    Editor editor = editor_start(path_join(&test_arena, top, STR("a link%")), ABLE_CLIENT);
    const char *own =
        str_format(&test_arena, "file://localhost%s/a%%20link%%25/docs/adr/0002-%%c3%%a9.md",
                   top.data)
            .data;
    editor_open_uri(&editor, own, STR(ACCEPTED("supersedes: ADR-0001\n")));
    editor_settle(&editor);
    assert_non_null(json_object_get(editor.diagnostics, own));
    json_t *other =
        json_object_get(editor.diagnostics, editor_uri(&editor, "docs/adr/0001-é #1.md"));
    assert_contains(dump(other), "missing-back-reference");
    assert_json(at(other, "version"), "absent");
    editor_tell(&editor, "didClose", "docs/adr/0002-é.md");
    assert_text(editor_findings(&editor), "");
    editor_stop(&editor);
    scratch_remove(top);
}

static void a_linked_record_is_open_under_either_name(void **state) {
    (void)state;
    Str root = small_root();
    put(root, "shared/third.md", ACCEPTED(""));
    assert_int_equal(symlink("../../shared/third.md", scratch_path(root, "docs/adr/0003-c.md")), 0);
    const char *const names[] = {"docs/adr/0003-c.md", "shared/third.md"};
    Editor editor = editor_start(root, ABLE_CLIENT);
    EACH_IN (const char *const, name, names) {
        editor_open(&editor, *name);
        editor_settle(&editor);
        editor_change(&editor, *name, STR("---\nStatus: accepted\n---\n"));
        assert_text(editor_findings(&editor),
                    str_format(&test_arena, "%s:1:0-1:6 key-spelling\n", *name).data);
        assert_text(json_str(at(editor_ask(&editor, "codeAction", *name, 1, 0),
                                "0.edit.documentChanges.0.textDocument.uri")),
                    editor_uri(&editor, *name));
        editor_tell(&editor, "didClose", *name);
    }
    finish(&editor);
}

static void other_documents_get_no_word(void **state) {
    (void)state;
    Editor editor = editor_start(small_root(), ABLE_CLIENT);
    const char *const uris[] = {
        "untitled:Untitled-1",
        str_format(&test_arena, "git:%s/" OLD, editor.root.data).data,
        str_format(&test_arena, "file://elsewhere%s/" OLD, editor.root.data).data,
        str_format(&test_arena, "%s%%00.md", editor_uri(&editor, OLD)).data,
        "file:relative.md",
        editor_uri(&editor, "docs/adr/0003-c.txt"),
        editor_uri(&editor, "no/such/folder/guide.md"),
        editor_uri(&editor, "docs/guide.md")};
    EACH_IN (const char *const, uri, uris)
        editor_open_uri(&editor, *uri, STR("---\nStatus: [\n---\n[a](gone.md) [b](\n"));
    assert_json(editor_ask(&editor, "codeAction", "docs/guide.md", 1, 0), "[]");
    assert_json(editor_ask(&editor, "hover", "docs/guide.md", 3, 5), "null");
    assert_json(editor_ask(&editor, "completion", "docs/guide.md", 3, 17), "null");
    assert_json(editor_ask(&editor, "definition", "never-opened.md", 0, 0), "null");
    assert_json(editor.diagnostics, "{}");
    assert_int_equal(json_array_size(editor.inbox), 1);

    editor_change(&editor, "docs/guide.md", STR("[a](adr/0009-redux.md)\n"));
    assert_text(editor_findings(&editor), "docs/guide.md:0:4-0:21 broken-link\n");
    editor_change(&editor, "docs/guide.md", STR("Nothing\n"));
    assert_text(editor_findings(&editor), "");
    finish(&editor);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lives_from_initialize_to_exit),
        cmocka_unit_test(an_integer_may_have_any_size),
        cmocka_unit_test(it_takes_the_arguments_that_editors_pass),
        cmocka_unit_test(options_apply_to_every_check),
        cmocka_unit_test(it_goes_on_after_malformed_messages),
        cmocka_unit_test(it_refuses_more_than_64_mib),
        cmocka_unit_test(positions_count_as_agreed),
        cmocka_unit_test(changes_may_have_ranges_and_half_characters),
        cmocka_unit_test(uris_keep_the_clients_spelling),
        cmocka_unit_test(a_linked_record_is_open_under_either_name),
        cmocka_unit_test(other_documents_get_no_word),
    };
    return find_program(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
