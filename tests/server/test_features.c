/* Code actions, definition, hover, completion and renames. */
#include "server/fixture.h"

static Str applied(const Editor *editor, json_t *edit, const char *path) {
    return tree_find(editor_apply(editor, edit, tree_read(editor->root)), str_of(path))->content;
}

static Editor start_with(const char *capabilities, const char *new_text) {
    Str root = small_root();
    put(root, NEW_ONE, new_text);
    Editor editor = editor_start(root, capabilities);
    editor_open(&editor, NEW_ONE);
    return editor;
}

static void a_fix_reaches_a_file_that_is_not_open(void **state) {
    (void)state;
    Editor editor = start_with(ABLE_CLIENT, ACCEPTED("supersedes: ADR-0001\n"));
    editor_settle(&editor);
    /* Nobody tells the server of this change. */
    put(editor.root, OLD, "\xEF\xBB\xBF---\r\ntitle: 𐐀\r\nstatus: accepted\r\n---\r\n");
    json_t *actions = editor_ask(&editor, "codeAction", NEW_ONE, 2, 0);
    assert_int_equal(json_array_size(actions), 3);
    assert_contains(dump(at(actions, "0.title")), "'Fix in ADR-0001: ADR-0002 supersedes");
    assert_json(at(actions, "0.isPreferred"), "true");
    assert_json(at(actions, "0.edit.documentChanges.0.textDocument.version"), "null");
    assert_text(
        applied(&editor, at(actions, "0.edit"), OLD),
        "\xEF\xBB\xBF---\r\ntitle: 𐐀\r\nstatus: accepted\r\nsuperseded-by: ADR-0002\r\n---\r\n");
    assert_contains(dump(at(actions, "1.title")), "'Unsafe fix in ADR-0001: ");
    assert_json(at(actions, "1.isPreferred"), "false");
    assert_json(at(actions, "1.edit.documentChanges.0.edits.0.annotationId"), "'unsafe'");
    assert_json(at(actions, "1.edit.changeAnnotations.unsafe.needsConfirmation"), "true");
    assert_int_equal(json_array_size(editor_ask(&editor, "codeAction", NEW_ONE, 0, 0)), 1);

    put(editor.root, OLD, ACCEPTED("") "# caf\xE9\n");
    actions = editor_ask(&editor, "codeAction", NEW_ONE, 2, 0);
    assert_false(str_contains(dump(actions), STR("newText")));
    finish(&editor);
}

static void fixing_all_is_put_off_where_the_client_allows(void **state) {
    (void)state;
    Editor editor = start_with(ABLE_CLIENT, "---\nStatus: Accepted\ndate: 2020/1/2\n---\n");
    json_t *action = at(editor_ask(&editor, "codeAction", NEW_ONE, 0, 0), "0");
    assert_json(at(action, "kind"), "'source.fixAll.adrfix'");
    assert_json(at(action, "edit"), "absent");
    json_t *edit =
        at(editor_request(&editor, "codeAction/resolve", json_incref(action)), "result.edit");
    assert_text(applied(&editor, edit, NEW_ONE), ACCEPTED("date: 2020-01-02\n"));
    assert_true(json_equal(at(edit, "documentChanges.0.textDocument.version"),
                           at(action, "data.textDocument.version")));
    editor_change(&editor, NEW_ONE, STR(ACCEPTED("")));
    assert_json(
        at(editor_request(&editor, "codeAction/resolve", json_incref(action)), "error.code"),
        "-32801");
    assert_json(editor_ask(&editor, "codeAction", NEW_ONE, 1, 0), "[]");
    finish(&editor);
}

static void a_fix_that_the_command_refuses_is_not_offered(void **state) {
    (void)state;
    Editor editor = start_with(ABLE_CLIENT, ACCEPTED("superseded_by: none\n"));
    assert_contains(dump(editor_ask(&editor, "codeAction", NEW_ONE, 2, 0)), "'quickfix'");
    put(editor.root, ".madrlintrc.json",
        "{\"rules\": {\"madr/supersedes-bidirectional\": \"error\"}}");
    assert_false(
        str_contains(dump(editor_ask(&editor, "codeAction", NEW_ONE, 2, 0)), STR("'quickfix'")));
    assert_contains(editor_findings(&editor), "key-spelling");
    finish(&editor);
}

static void actions_suit_a_client_that_can_do_little(void **state) {
    (void)state;
    const char *text = ACCEPTED("supersedes: ADR-0001\n");
    Editor editor =
        start_with("{'textDocument': {'codeAction': {'codeActionLiteralSupport': {}}}}", text);
    json_t *actions = editor_ask(&editor, "codeAction", NEW_ONE, 2, 0);
    assert_contains(applied(&editor, at(actions, "2.edit"), OLD), "superseded-by");
    assert_contains(dump(actions), "'Unsafe fix");
    const char *const unknown[] = {"documentChanges", "nnotation", "isPreferred", "'data'"};
    EACH_IN (const char *const, word, unknown)
        assert_false(str_contains(dump(actions), str_of(*word)));
    finish(&editor);

    editor = start_with("{}", text);
    assert_json(editor_ask(&editor, "codeAction", NEW_ONE, 2, 0), "[]");
    finish(&editor);
}

static void references_of_every_kind_lead_to_their_record(void **state) {
    (void)state;
    Editor editor = start_with(
        "{}", ACCEPTED("related: [PRD-7, 1]\n") "See ADR-0001. Or [this](0001-redux.md#why),\n"
                                                "[that][old], [[0001-redux]], 1 or redux.\n"
                                                "[ADR-0001](https://example.com) ADR-0009\n\n"
                                                "[old]: ./0001-redux.md\n");
    const int found[][2] = {{2, 17}, {4, 4}, {4, 12}, {4, 19}, {4, 30}, {5, 2}, {5, 16}, {8, 10}};
    const int nothing[][2] = {{2, 11}, {1, 9}, {4, 1}, {5, 29}, {5, 35}, {6, 3}, {6, 35}, {99, 0}};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        json_t *place = editor_ask(&editor, "definition", NEW_ONE, found[i][0], found[i][1]);
        assert_text(json_str(at(place, "uri")), editor_uri(&editor, OLD));
        assert_json(editor_ask(&editor, "definition", NEW_ONE, nothing[i][0], nothing[i][1]),
                    "null");
    }
    assert_json(
        editor_ask(&editor, "hover", NEW_ONE, 4, 6),
        "{'contents':{'kind':'plaintext','value':'ADR-0001: Use Redux\\n\\nStatus: accepted'},"
        "'range':{'end':{'character':12,'line':4},'start':{'character':4,'line':4}}}");
    finish(&editor);
}

static void a_hover_names_the_successors_as_they_are_typed(void **state) {
    (void)state;
    Editor editor = start_with(ABLE_CLIENT, ACCEPTED(""));
    put(editor.root, OLD, "---\nstatus: superseded\n---\n# Use a<b and c_d\n");
    put(editor.root, "docs/adr/0003-c.md", ACCEPTED("supersedes: ADR-0002\n") "# Use Jotai\n");
    editor_tell(&editor, "didSave", NEW_ONE);
    editor_settle(&editor);
    editor_change(&editor, NEW_ONE, STR(ACCEPTED("supersedes: ADR-0001\n") "# Unsaved\n"));
    assert_text(json_str(at(editor_ask(&editor, "hover", NEW_ONE, 2, 14), "contents.value")),
                "**ADR-0001: Use a\\<b and c_d**\n\nStatus: superseded\n\n"
                "Superseded by ADR-0002: Unsaved\n\nThe latest successor is ADR-0003: Use Jotai");
    finish(&editor);
}

/* With the cursor at the text's end. */
static Str completions(Editor *editor, const char *path, const char *text) {
    editor_change(editor, path, str_of(text));
    json_t *items = at(editor_ask(editor, "completion", path, 99, 0), "items");
    StrList texts = {0};
    for (size_t i = 0; i < json_array_size(items); i++)
        PUSH(&test_arena, &texts, json_str(at(json_array_get(items, i), "textEdit.newText")));
    return str_join(&test_arena, texts, " ");
}

static void references_are_completed(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"---\nsupersedes: ", "ADR-0013 ADR-0001"},
        {"---\nsupersedes: [ADR-0013, red", "ADR-0001"},
        {"---\ndepends-on:\n  - ADR-0001\n  - 13", "ADR-0013"},
        {"---\nstatus: superseded by ", "ADR-0013 ADR-0001"},
        {"* **Superseded by:** ", "ADR-0013 ADR-0001"},
        {"As in adr-3", "ADR-0013"},
        {"[it](", "0013-a%20b.md 0001-redux.md"},
        {"[it](./0001", "./0001-redux.md"},
        {"---\ntags:\n  - ", ""},
        {"---\ntitle: ", ""},
        {"A well-", ""},
    };
    Str root = small_root();
    put(root, "docs/adr/0013-a b.md", ACCEPTED(""));
    Editor editor = editor_start(root, "{}");
    editor_open(&editor, NEW_ONE);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_text(completions(&editor, NEW_ONE, CASES[i][0]), CASES[i][1]);
    editor_change(&editor, NEW_ONE, STR("𐐀 ADR-0001x."));
    json_t *item = at(editor_ask(&editor, "completion", NEW_ONE, 0, 11), "items.0");
    assert_json(at(item, "detail"), "'Use Redux (accepted)'");
    assert_json(at(item, "textEdit.range"),
                "{'end':{'character':12,'line':0},'start':{'character':3,'line':0}}");

    put(root, ".adrfix.yml", "reference-style: stem\n");
    editor_open_uri(&editor, editor_uri(&editor, "README.md"), STR(""));
    assert_text(completions(&editor, NEW_ONE, "---\nsupersedes: red"), "0001-redux");
    assert_text(completions(&editor, "README.md", "[it](docs/adr/zus"), NEW_ONE);
    finish(&editor);
}

static void links_follow_a_renamed_record(void **state) {
    (void)state;
    Editor editor = start_with(
        ABLE_CLIENT,
        ACCEPTED(
            "related: [0001-redux.md, '0001-redux', ADR-0001]\n") "# B\n\n## Context\n\n## More\n\n"
                                                                  "[ADR-0001](./0001-redux.md#why) "
                                                                  "`[x](0001-redux.md)` "
                                                                  "[[0001-redux]] "
                                                                  "[y](0009-gone.md)\n");
    put(editor.root, "README.md", "\xEF\xBB\xBF[𐐀](" OLD ")\r\n\r\n[a]: /" OLD "\r\n");
    put(editor.root, "vendor/README.md", "[a](../" OLD ")\n");
    put(editor.root, "latin.md", "\xE9 [a](" OLD ")\n");
    json_t *edit = rename_edit(&editor, OLD, "docs/adr/0007-a, b.md");
    assert_text(applied(&editor, edit, NEW_ONE),
                ACCEPTED("related: [\"0007-a, b.md\", '0007-a, b', "
                         "ADR-0001]\n") "# B\n\n## Context\n\n## More\n\n"
                                        "[ADR-0007](./0007-a,%20b.md#why) "
                                        "`[x](0001-redux.md)` [[0007-a, "
                                        "b]] [y](0009-gone.md)\n");
    assert_text(
        applied(&editor, edit, "README.md"),
        "\xEF\xBB\xBF[𐐀](docs/adr/0007-a,%20b.md)\r\n\r\n[a]: /docs/adr/0007-a,%20b.md\r\n");
    assert_int_equal(json_array_size(at(edit, "documentChanges")), 2);
    finish(&editor);
}

static void links_follow_a_moved_folder_with_no_file_open(void **state) {
    (void)state;
    Str root = small_root();
    put(root, NEW_ONE, ACCEPTED("") "[a](0001-redux.md) ![b](../img/b.png) [c](../../README.md)\n");
    put(root, "docs/img/b.png", "");
    put(root, "README.md", "[all](docs/adr/) [a](" OLD ") ![b](docs/img/b.png)\n");
    Editor editor = editor_start(root, "{}");
    json_t *edit = rename_edit(&editor, "docs/adr", "decisions");
    assert_text(applied(&editor, edit, NEW_ONE),
                ACCEPTED("") "[a](0001-redux.md) ![b](../docs/img/b.png) [c](../README.md)\n");
    assert_text(applied(&editor, edit, "README.md"),
                "[all](decisions/) [a](decisions/0001-redux.md) ![b](docs/img/b.png)\n");

    /* The README's link to the image is none of adrfix's business. */
    edit = rename_edit(&editor, "docs/img/b.png", "docs/img/c.png");
    assert_contains(applied(&editor, edit, NEW_ONE), "(../img/c.png)");
    assert_int_equal(json_object_size(at(edit, "changes")), 1);
    assert_json(rename_edit(&editor, "src/a.c", "src/b.c"), "null");
    assert_json(rename_edit(&editor, OLD, "../outside.md"), "null");
    finish(&editor);
}

static void a_rename_keeps_what_a_link_counts_from(void **state) {
    (void)state;
    Str root = small_root();
    put(root, "mkdocs.yml", "site_name: Ferry\n");
    put(root, "docs/adr/a.svg", "");
    put(root, NEW_ONE,
        ACCEPTED("") "[a](/adr/0001-redux.md) [b](../0001-redux/) <img src='../a.svg'>\n");
    Editor editor = editor_start(root, "{}");
    assert_text(applied(&editor, rename_edit(&editor, OLD, "docs/adr/0001-flux.md"), NEW_ONE),
                ACCEPTED("") "[a](/adr/0001-flux.md) [b](../0001-flux/) <img src='../a.svg'>\n");
    assert_text(
        applied(&editor, rename_edit(&editor, NEW_ONE, "docs/adr/old/0002-zustand.md"), NEW_ONE),
        ACCEPTED("") "[a](/adr/0001-redux.md) [b](../../0001-redux/) <img src='../../a.svg'>\n");
    finish(&editor);
}

static void a_rename_leaves_what_still_holds(void **state) {
    (void)state;
    Editor editor =
        start_with("{}", ACCEPTED("related: ../adr/0001-redux.md\n") "[a](../adr/0001-redux.md)\n");
    assert_json(rename_edit(&editor, NEW_ONE, "docs/adr/0002-other.md"), "null");
    assert_text(
        applied(&editor, rename_edit(&editor, NEW_ONE, "docs/adr/old/0002-zustand.md"), NEW_ONE),
        ACCEPTED("related: ../0001-redux.md\n") "[a](../0001-redux.md)\n");
    finish(&editor);
}

/* In a body's list the comma would part the name, and its end would name the third record. */
static void a_rename_invents_no_relation(void **state) {
    (void)state;
    Editor editor =
        start_with("{}", "# B\n\n- Status: accepted\n- Depends on: 0001-redux.md, ADR-0004\n");
    put(editor.root, "docs/adr/0003-c.md", ACCEPTED(""));
    put(editor.root, "docs/adr/0004-d.md", ACCEPTED(""));
    assert_json(rename_edit(&editor, OLD, "docs/adr/0001-redux, 0003-c.md"), "null");
    assert_contains(dump(editor.inbox), "so adrfix leaves its links as they are");
    assert_contains(applied(&editor, rename_edit(&editor, OLD, "docs/adr/0001-flux.md"), NEW_ONE),
                    "- Depends on: 0001-flux.md, ADR-0004\n");
    finish(&editor);
}

static void a_rename_warns_of_an_id_that_it_breaks(void **state) {
    (void)state;
    Editor editor = start_with("{}", ACCEPTED("depends-on: ADR-0001\n"));
    rename_edit(&editor, OLD, "docs/adr/0007-redux.md");
    assert_contains(dump(editor.inbox), "`ADR-0001` would no longer name " OLD);
    finish(&editor);
}

static void a_new_name_does_not_end_the_text_of_a_link(void **state) {
    (void)state;
    Editor editor = start_with("{}", ACCEPTED("") "[0001-redux](0001-redux.md)\n");
    assert_text(applied(&editor, rename_edit(&editor, OLD, "docs/adr/0001-a]|b.md"), NEW_ONE),
                ACCEPTED("") "[0001-a\\]\\|b](0001-a%5D%7Cb.md)\n");
    finish(&editor);
}

static void a_program_is_checked_once_a_rule_reads_it(void **state) {
    (void)state;
    Str root = small_root();
    put(root, "src/store.c", "// One store, as ADR-0019 says.\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, "src/store.c");
    assert_text(editor_findings(&editor), "");
    put(root, ".adrfix.yml", "rules:\n  unknown-citation: warn\n");
    editor_tell(&editor, "didSave", "src/store.c");
    assert_text(editor_findings(&editor), "src/store.c:0:17-0:25 unknown-citation\n");
    assert_json(editor_ask(&editor, "codeAction", "src/store.c", 0, 20), "[]");
    editor_change(&editor, "src/store.c", STR("// One store, as ADR-0002 says.\n"));
    assert_text(editor_findings(&editor), "");
    assert_contains(dump(editor_ask(&editor, "hover", "src/store.c", 0, 20)), "Use Zustand");
    editor_change(&editor, "src/store.c", STR("\n// See ADR-0020.\n"));
    assert_text(editor_findings(&editor), "src/store.c:1:7-1:15 unknown-citation\n");
    editor_change(&editor, "src/store.c", STR("// adrfix-disable\n// See ADR-0020.\n"));
    assert_text(editor_findings(&editor), "");
    finish(&editor);
}

/* As `PATH:LINE:CHARACTER`, a line each. */
static Str references(Editor *editor, const char *path, int line, int character, bool with_record) {
    json_t *reply = editor_request(
        editor, "textDocument/references",
        parse("{'textDocument': {'uri': '%s'}, 'position': {'line': %d, 'character': %d},"
              "'context': {'includeDeclaration': %s}}",
              editor_uri(editor, path), line, character, with_record ? "true" : "false"));
    json_t *places = at(reply, "result");
    assert_non_null(places);
    StrList lines = {0};
    for (size_t i = 0; i < json_array_size(places); i++) {
        json_t *place = json_array_get(places, i);
        Str uri = json_str(at(place, "uri"));
        PUSH(&test_arena, &lines,
             str_format(&test_arena, "%.*s:%d:%d\n",
                        FMT(str_from(uri, str_find(uri, editor->root) + editor->root.len + 1)),
                        (int)json_integer_value(at(place, "range.start.line")),
                        (int)json_integer_value(at(place, "range.start.character"))));
    }
    return str_join(&test_arena, lines, "");
}

static void a_citation_in_any_file_leads_to_its_record(void **state) {
    (void)state;
    Str root = small_root();
    put(root, ".adrfix.yml", "rules:\n  broken-link: off\n");
    put(root, "src/store.c", "// One store (ADR-0001), unlike upstream's ADR-0002.\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, "src/store.c");
    assert_contains(dump(editor_ask(&editor, "hover", "src/store.c", 0, 16)), "Use Redux");
    assert_text(json_str(at(editor_ask(&editor, "definition", "src/store.c", 0, 16), "uri")),
                editor_uri(&editor, OLD));
    assert_json(editor_ask(&editor, "hover", "src/store.c", 0, 46), "null");
    assert_text(references(&editor, "src/store.c", 0, 46, true), "");
    editor_change(&editor, "src/store.c", STR("\n/* See 0002-zustand.md. */\n"));
    assert_contains(dump(editor_ask(&editor, "hover", "src/store.c", 1, 12)), "Use Zustand");
    assert_text(editor_findings(&editor), "");
    finish(&editor);
}

static void references_come_from_the_disk_and_the_buffers(void **state) {
    (void)state;
    Str root = small_root();
    put(root, NEW_ONE, ACCEPTED("related: ADR-0001\n") "# Use Zustand\n");
    put(root, "README.md", "\xEF\xBB\xBF𐐀 [ADR-0001](" OLD ")\r\n\r\nSee ADR 1.");
    put(root, "src/store.c", "// One store (ADR-0001).\n");
    put(root, "vendor/lib.c", "// See " OLD ".\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, "src/store.c");
    editor_change(&editor, "src/store.c", STR("\n// As ADR-0001 says.\n"));
    editor_open_uri(&editor, editor_uri(&editor, "src/unsaved.py"), STR("# See ADR-0001.\n"));
    editor_settle(&editor);
    put(root, "src/view.c", "// See ADR-0001.\n"); /* Nobody tells the server. */
#define CITING                                                                                     \
    "README.md:0:3\nREADME.md:2:4\n" NEW_ONE ":2:9\nsrc/store.c:1:6\nsrc/unsaved.py:0:6\n"         \
    "src/view.c:0:7\n"
    assert_text(references(&editor, "src/store.c", 1, 8, false), CITING);
    assert_text(references(&editor, "src/store.c", 1, 8, true), OLD ":0:0\n" CITING);
    /* In a record, off any citation, they are those of that record. */
    editor_open(&editor, OLD);
    assert_text(references(&editor, OLD, 3, 4, false), CITING);
    finish(&editor);
}

static void a_citation_is_retired_as_its_record_is_edited(void **state) {
    (void)state;
    Str root = small_root();
    put(root, ".adrfix.yml", "rules:\n  retired-citation: warn\n");
    put(root, "src/store.c", "// One store (ADR-0001).\n");
    Editor editor = editor_start(root, ABLE_CLIENT);
    editor_open(&editor, "src/store.c");
    editor_open(&editor, OLD);
    assert_text(editor_findings(&editor), "");
    editor_change(&editor, OLD, STR("---\nstatus: deprecated\n---\n# Use Redux\n"));
    assert_text(editor_findings(&editor), "src/store.c:0:14-0:22 retired-citation\n");
    finish(&editor);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_is_checked_once_a_rule_reads_it),
        cmocka_unit_test(a_citation_in_any_file_leads_to_its_record),
        cmocka_unit_test(references_come_from_the_disk_and_the_buffers),
        cmocka_unit_test(a_citation_is_retired_as_its_record_is_edited),
        cmocka_unit_test(a_fix_reaches_a_file_that_is_not_open),
        cmocka_unit_test(fixing_all_is_put_off_where_the_client_allows),
        cmocka_unit_test(a_fix_that_the_command_refuses_is_not_offered),
        cmocka_unit_test(actions_suit_a_client_that_can_do_little),
        cmocka_unit_test(references_of_every_kind_lead_to_their_record),
        cmocka_unit_test(a_hover_names_the_successors_as_they_are_typed),
        cmocka_unit_test(references_are_completed),
        cmocka_unit_test(links_follow_a_renamed_record),
        cmocka_unit_test(a_new_name_does_not_end_the_text_of_a_link),
        cmocka_unit_test(a_rename_keeps_what_a_link_counts_from),
        cmocka_unit_test(a_rename_leaves_what_still_holds),
        cmocka_unit_test(a_rename_invents_no_relation),
        cmocka_unit_test(a_rename_warns_of_an_id_that_it_breaks),
        cmocka_unit_test(links_follow_a_moved_folder_with_no_file_open),
    };
    return find_program(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
}
