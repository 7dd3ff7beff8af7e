/* What the server's tests share: a small collection, and their `main`. */
#ifndef ADRFIX_TESTS_SERVER_FIXTURE_H
#define ADRFIX_TESTS_SERVER_FIXTURE_H

#include "os/file.h"
#include "server/editor.h"
#include "support/test.h"

#define OLD "docs/adr/0001-redux.md"
#define NEW_ONE "docs/adr/0002-zustand.md"
#define ACCEPTED(more) "---\nstatus: accepted\n" more "---\n"

#define assert_json(value, expected) assert_text(dump(value), expected)

static inline void put(Str root, const char *path, const char *text) {
    scratch_write(root, str_of(path), str_of(text));
}

/* Two records with no finding. */
static inline Str small_root(void) {
    Str root = scratch_new();
    put(root, OLD, ACCEPTED("") "# Use Redux\n");
    put(root, NEW_ONE, ACCEPTED("") "# Use Zustand\n");
    return root;
}

static inline json_t *rename_edit(Editor *editor, const char *from, const char *to) {
    json_t *reply = editor_request(editor, "workspace/willRenameFiles",
                                   parse("{'files': [{'oldUri': '%s', 'newUri': '%s'}]}",
                                         editor_uri(editor, from), editor_uri(editor, to)));
    assert_non_null(at(reply, "result"));
    return at(reply, "result");
}

static inline void finish(Editor *editor) {
    editor_stop(editor);
    scratch_remove(editor->root);
}

static inline bool find_program(int argc, char **argv) {
    return argc == 2 && file_real_path(&test_arena, str_of(argv[1]), &adrfix_program, NULL);
}

#endif
