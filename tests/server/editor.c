#include "server/editor.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/path.h"
#include "base/splice.h"
#include "base/utf8.h"

Str adrfix_program;

/* So that a leak checker can still reach what the tests never free. */
static json_t *keep(json_t *value) {
    static json_t *kept;
    kept = kept ? kept : json_array();
    json_array_append_new(kept, value);
    return value;
}

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "the editor failed at: %s\n", what);
    abort();
}

static char swap_quotes(char c) {
    return (char)(c == '\'' ? '"' : c == '"' ? '\'' : c);
}

json_t *parse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str text = str_map(&test_arena, str_vformat(&test_arena, format, arguments), swap_quotes);
    va_end(arguments);
    json_t *value = json_loads(text.data, 0, NULL);
    require(value != NULL, text.data);
    return value;
}

json_t *at(json_t *value, const char *path) {
    for (Str rest = str_of(path); rest.len;) {
        Str key = str_cut(&rest, '.');
        value = json_is_array(value) ? json_array_get(value, str_to_number(key))
                                     : json_object_get(value, str_c(&test_arena, key));
    }
    return value;
}

Str dump(const json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    Str copy = str_map(&test_arena, str_of(text ? text : "absent"), swap_quotes);
    free(text);
    return copy;
}

Editor editor_spawn(Str root, const char *arguments) {
    StrList words = words_of(str_of(arguments));
    const char **line = NEW_ARRAY(&test_arena, const char *, words.count + 2);
    line[0] = adrfix_program.data;
    for (size_t i = 0; i < words.count; i++)
        line[i + 1] = str_c(&test_arena, words.items[i]);
    int input[2] = {0};
    int output[2] = {0};
    require(pipe(input) == 0 && pipe(output) == 0, "pipe");
    fcntl(input[1], F_SETFD, FD_CLOEXEC);
    fcntl(output[0], F_SETFD, FD_CLOEXEC);
    signal(SIGPIPE, SIG_IGN);
    pid_t process = fork();
    require(process >= 0, "fork");
    if (process == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        if (line[0] && chdir(root.data) == 0)
            execv(line[0], (char *const *)line);
        _exit(EXIT_FAILURE);
    }
    close(input[0]);
    close(output[1]);
    return (Editor){root,
                    process,
                    fdopen(input[1], "w"),
                    fdopen(output[0], "r"),
                    keep(json_object()),
                    keep(json_array())};
}

Editor editor_start(Str root, const char *capabilities) {
    Editor editor = editor_spawn(root, "server --stdio");
    json_t *params =
        parse("{'rootUri': '%s', 'capabilities': %s}", editor_uri(&editor, ""), capabilities);
    require(at(editor_request(&editor, "initialize", params), "result") != NULL, "initialize");
    editor_notify(&editor, "initialized", json_object());
    editor_settle(&editor);
    if (json_array_size(editor.inbox))
        editor_send_text(&editor, str_format(&test_arena, "{\"id\": \"%s\", \"result\": null}",
                                             json_string_value(at(editor.inbox, "0.id"))));
    return editor;
}

int editor_wait(Editor *editor) {
    int status = 0;
    fclose(editor->to);
    require(waitpid(editor->process, &status, 0) == editor->process && WIFEXITED(status), "exit");
    fclose(editor->from);
    return WEXITSTATUS(status);
}

void editor_stop(Editor *editor) {
    require(at(editor_request(editor, "shutdown", NULL), "result") == json_null(), "shutdown");
    editor_notify(editor, "exit", NULL);
    require(editor_wait(editor) == 0, "the exit status");
}

void editor_send_text(Editor *editor, Str body) {
    fprintf(editor->to, "Content-Length: %zu\r\n\r\n", body.len);
    fwrite(str_chars(body), 1, body.len, editor->to);
    fflush(editor->to);
}

static void send_message(Editor *editor, json_t *id, const char *method, json_t *params) {
    json_t *message = json_pack("{ss so* ss so*}", "jsonrpc", "2.0", "id", id, "method", method,
                                "params", params);
    char *text = allocated(json_dumps(message, 0));
    editor_send_text(editor, str_of(text));
    free(text);
    json_decref(message);
}

void editor_notify(Editor *editor, const char *method, json_t *params) {
    send_message(editor, NULL, method, params);
}

json_t *editor_receive(Editor *editor) {
    char header[64] = "";
    char blank[4] = "";
    require(fgets(header, sizeof header, editor->from) &&
                fgets(blank, sizeof blank, editor->from) &&
                str_starts(str_of(header), STR("Content-Length: ")) &&
                str_ends(str_of(header), STR("\r\n")) && strcmp(blank, "\r\n") == 0,
            "a header");
    size_t length = str_to_number(str_from(str_of(header), STR("Content-Length: ").len));
    char *body = allocated(malloc(length + 1));
    json_t *message = json_loadb(body, fread(body, 1, length, editor->from), JSON_ALLOW_NUL, NULL);
    free(body);
    require(str_is(json_str(json_object_get(message, "jsonrpc")), "2.0"), "a message");
    json_t *method = json_object_get(message, "method");
    json_t *params = json_object_get(message, "params");
    if (str_is(json_str(method), "textDocument/publishDiagnostics"))
        json_object_set(editor->diagnostics, json_string_value(json_object_get(params, "uri")),
                        params);
    else if (method)
        json_array_append(editor->inbox, message);
    return message;
}

json_t *editor_reply(Editor *editor) {
    for (;;) {
        json_t *message = editor_receive(editor);
        if (!json_object_get(message, "method"))
            return keep(message);
        json_decref(message);
    }
}

json_t *editor_request(Editor *editor, const char *method, json_t *params) {
    send_message(editor, json_integer(++editor->counter), method, params);
    json_t *reply = editor_reply(editor);
    require(json_integer_value(at(reply, "id")) == editor->counter, dump(reply).data);
    return reply;
}

const char *editor_uri(const Editor *editor, const char *path) {
    Str absolute = path_join(&test_arena, editor->root, str_of(path));
    return CONCAT(&test_arena, STR("file://"), path_encode(&test_arena, absolute)).data;
}

void editor_open_uri(Editor *editor, const char *uri, Str text) {
    editor_notify(editor, "textDocument/didOpen",
                  json_pack("{s{ss ss si ss%}}", "textDocument", "uri", uri, "languageId",
                            "markdown", "version", ++editor->counter, "text", str_chars(text),
                            text.len));
}

void editor_open(Editor *editor, const char *path) {
    editor_open_uri(editor, editor_uri(editor, path), scratch_read(editor->root, str_of(path)));
}

void editor_change(Editor *editor, const char *path, Str text) {
    editor_notify(editor, "textDocument/didChange",
                  json_pack("{s{ss si} s[{ss%}]}", "textDocument", "uri", editor_uri(editor, path),
                            "version", ++editor->counter, "contentChanges", "text", str_chars(text),
                            text.len));
}

void editor_tell(Editor *editor, const char *event, const char *path) {
    editor_notify(editor, str_format(&test_arena, "textDocument/%s", event).data,
                  parse("{'textDocument': {'uri': '%s'}}", editor_uri(editor, path)));
}

json_t *editor_ask(Editor *editor, const char *what, const char *path, int line, int character) {
    json_t *position = parse("{'line': %d, 'character': %d}", line, character);
    json_t *params = json_pack("{s{ss} s{sO sO} so s{s[]}}", "textDocument", "uri",
                               editor_uri(editor, path), "range", "start", position, "end",
                               position, "position", position, "context", "diagnostics");
    json_t *reply =
        editor_request(editor, str_format(&test_arena, "textDocument/%s", what).data, params);
    require(at(reply, "result") != NULL, dump(reply).data);
    return at(reply, "result");
}

void editor_settle(Editor *editor) {
    editor_request(editor, "$/nothing", NULL);
}

static Str path_of(const Editor *editor, Str uri) {
    return path_relative(&test_arena, editor->root,
                         path_decode(&test_arena, str_from(uri, STR("file://").len)));
}

static int number_at(json_t *value, const char *path) {
    return (int)json_integer_value(at(value, path));
}

Str editor_findings(Editor *editor) {
    editor_settle(editor);
    StrList lines = {0};
    const char *uri = NULL;
    json_t *params = NULL;
    json_object_foreach(editor->diagnostics, uri, params) {
        for (size_t i = 0; i < json_array_size(at(params, "diagnostics")); i++) {
            json_t *one = json_array_get(at(params, "diagnostics"), i);
            PUSH(&test_arena, &lines,
                 str_format(&test_arena, "%.*s:%d:%d-%d:%d %s\n", FMT(path_of(editor, str_of(uri))),
                            number_at(one, "range.start.line"),
                            number_at(one, "range.start.character"),
                            number_at(one, "range.end.line"), number_at(one, "range.end.character"),
                            json_string_value(at(one, "code"))));
        }
    }
    str_list_sort_natural(lines);
    return str_join(&test_arena, lines, "");
}

static size_t offset_of(Str text, json_t *position) {
    size_t offset = utf8_bom_length(text);
    for (int line = number_at(position, "line"); line > 0; line--) {
        offset += str_until(str_from(text, offset), "\r\n");
        offset += str_starts(str_from(text, offset), STR("\r\n")) ? 2 : 1;
    }
    for (int units = number_at(position, "character"); units > 0;) {
        size_t bytes = utf8_first(str_from(text, offset)).len;
        require(bytes && !is_one_of(str_at(text, offset), "\r\n"), "a position within its line");
        units -= bytes == 4 ? 2 : 1;
        offset += bytes;
    }
    return offset;
}

static void apply_to_file(Tree *tree, Str path, json_t *edits) {
    const TreeFile *file = tree_find(*tree, path);
    require(file != NULL, path.data);
    SpliceList splices = {0};
    for (size_t i = 0; i < json_array_size(edits); i++) {
        json_t *edit = json_array_get(edits, i);
        PUSH(&test_arena, &splices,
             (Splice){{offset_of(file->content, at(edit, "range.start")),
                       offset_of(file->content, at(edit, "range.end"))},
                      json_str(at(edit, "newText"))});
    }
    require(splices_sort(&test_arena, &splices), "edits that do not overlap");
    tree_put(tree, path, splices_apply(&test_arena, file->content, splices));
}

Tree editor_apply(const Editor *editor, json_t *edit, Tree tree) {
    FREEZE(&test_arena, &tree);
    const char *uri = NULL;
    json_t *edits = NULL;
    json_object_foreach(at(edit, "changes"), uri, edits) {
        apply_to_file(&tree, path_of(editor, str_of(uri)), edits);
    }
    for (size_t i = 0; i < json_array_size(at(edit, "documentChanges")); i++) {
        json_t *change = json_array_get(at(edit, "documentChanges"), i);
        apply_to_file(&tree, path_of(editor, json_str(at(change, "textDocument.uri"))),
                      at(change, "edits"));
    }
    return tree;
}
