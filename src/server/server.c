/* From `initialize` to `exit`: what each side can do, and which handler takes a message. */
#include "server/server.h"

#include "os/clock.h"
#include "os/stream.h"
#include "server/state.h"

json_t *call_fail(Call *call, Fault fault, Str complaint) {
    call->fault = fault;
    call->complaint = str_copy(call->arena, complaint);
    return NULL;
}

json_t *json_at(json_t *value, const char *path) {
    enum { LONGEST_KEY = 64 };
    for (Str rest = str_of(path); rest.len;) {
        Str name = str_cut(&rest, '.');
        char key[LONGEST_KEY];
        snprintf(key, sizeof key, "%.*s", FMT(name));
        value = json_object_get(value, key);
    }
    return value;
}

static bool json_lists(const json_t *array, const char *text) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (str_is(json_str(json_array_get(array, i)), text))
            return true;
    return false;
}

static Abilities read_abilities(json_t *capabilities) {
    json_t *action = json_at(capabilities, "textDocument.codeAction");
    json_t *workspace = json_at(capabilities, "workspace");
    bool document_changes = json_is_true(json_at(workspace, "workspaceEdit.documentChanges"));
    return (Abilities){
        json_lists(json_at(capabilities, "general.positionEncodings"), "utf-8") ? ENCODING_UTF8
                                                                                : ENCODING_UTF16,
        .takes_action_literals = json_is_object(json_at(action, "codeActionLiteralSupport")),
        .resolves_edits = json_is_true(json_at(action, "dataSupport")) &&
                          json_lists(json_at(action, "resolveSupport.properties"), "edit"),
        .marks_preferred = json_is_true(json_at(action, "isPreferredSupport")),
        .takes_document_changes = document_changes,
        .takes_annotations =
            document_changes &&
            json_is_object(json_at(workspace, "workspaceEdit.changeAnnotationSupport")),
        .registers_watchers =
            json_is_true(json_at(workspace, "didChangeWatchedFiles.dynamicRegistration")),
        .shows_markdown =
            json_lists(json_at(capabilities, "textDocument.hover.contentFormat"), "markdown")};
}

static json_t *own_capabilities(const Abilities *client) {
    enum { WHOLE_TEXT = 1 };
    json_t *any_file =
        json_pack("{s[{ss s{ss}}]}", "filters", "scheme", "file", "pattern", "glob", "**/*");
    json_t *capabilities = json_pack(
        "{ss s{sb si sb} sb sb sb s{s[sss]} s{s{sb sb} s{sO so}}}", "positionEncoding",
        client->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16", "textDocumentSync", "openClose",
        true, "change", WHOLE_TEXT, "save", true, "definitionProvider", true, "referencesProvider",
        true, "hoverProvider", true, "completionProvider", "triggerCharacters", "-", "(", "[",
        "workspace", "workspaceFolders", "supported", true, "changeNotifications", true,
        "fileOperations", "willRename", any_file, "didRename", any_file);
    if (client->takes_action_literals)
        json_object_set_new(capabilities, "codeActionProvider",
                            json_pack("{s[ss] sb}", "codeActionKinds", "quickfix", FIX_ALL_KIND,
                                      "resolveProvider", true));
    return capabilities;
}

static void mark_folder(const Call *call, Str uri, bool is_open) {
    if (uri.len && is_open)
        json_object_set_new(call->server->folders, str_c(call->arena, uri), json_true());
    else
        json_object_del(call->server->folders, str_c(call->arena, uri));
}

static void mark_folders(const Call *call, const char *list, bool are_open) {
    json_t *folders = json_at(call->params, list);
    for (size_t i = 0; i < json_array_size(folders); i++)
        mark_folder(call, json_str(json_at(json_array_get(folders, i), "uri")), are_open);
}

static json_t *on_initialize(Call *call) {
    Server *server = call->server;
    if (server->phase != PHASE_NEW)
        return call_fail(call, FAULT_INVALID_REQUEST, STR("the server is initialized already"));
    server->phase = PHASE_SERVING;
    server->client = read_abilities(json_at(call->params, "capabilities"));
    mark_folders(call, "workspaceFolders", true);
    if (json_object_size(server->folders) == 0)
        mark_folder(call, json_str(json_at(call->params, "rootUri")), true);
    return json_pack("{so s{ss ss}}", "capabilities", own_capabilities(&server->client),
                     "serverInfo", "name", "adrfix", "version", adrfix_version());
}

/* A folder's removal and a linked image's arrival both matter, and no narrower pattern has them.
 * An event costs only a look at the stamps. */
static json_t *on_initialized(Call *call) {
    enum { CREATED_OR_DELETED = 5 };
    if (call->server->client.registers_watchers)
        transport_call(
            call->server, WATCH_REQUEST, "client/registerCapability",
            json_pack(
                "{s[{ss ss s{s[{ss} {ss} {ss} {ss si}]}}]}", "registrations", "id", WATCH_REQUEST,
                "method", "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                "globPattern", "**/*.{md,mdx,markdown}", "globPattern",
                "**/{.adrfix.yml,.adrfix-baseline.json,.madrlintrc.json,.adr-dir,.log4brains.yml}",
                "globPattern", "**/.madr-lint/baseline.json", "globPattern", "**/*", "kind",
                CREATED_OR_DELETED));
    return NULL;
}

static json_t *on_disk_changed(Call *call) {
    call->server->must_look = true;
    return NULL;
}

static json_t *on_folders_changed(Call *call) {
    mark_folders(call, "event.removed", false);
    mark_folders(call, "event.added", true);
    return on_disk_changed(call);
}

static json_t *on_shutdown(Call *call) {
    call->server->phase = PHASE_SHUT_DOWN;
    roots_free(call->server);
    return NULL;
}

static json_t *on_exit_notice(Call *call) {
    call->server->must_exit = true;
    return NULL;
}

/* A client that reports no changes has the disk looked at whenever it is silent for a while: in
 * milliseconds, and in multiples of what the last look took. */
enum { SHORTEST_PAUSE = 1000, PAUSE_FACTOR = 50, LONGEST_PAUSE = 60 * 1000 };

typedef struct {
    const char *name;
    Handler *handle;
    bool is_request;
} Method;

static const Method METHODS[] = {
    {"initialize", on_initialize, true},
    {"initialized", on_initialized},
    {"shutdown", on_shutdown, true},
    {"exit", on_exit_notice},
    {"workspace/didChangeWorkspaceFolders", on_folders_changed},
    {"workspace/didChangeWatchedFiles", on_disk_changed},
    {"workspace/didRenameFiles", on_disk_changed},
    {"workspace/willRenameFiles", on_will_rename, true},
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},
    {"textDocument/didSave", on_disk_changed},
    {"textDocument/didClose", on_close},
    {"textDocument/codeAction", on_code_action, true},
    {"codeAction/resolve", on_resolve_action, true},
    {"textDocument/definition", on_definition, true},
    {"textDocument/references", on_references, true},
    {"textDocument/hover", on_hover, true},
    {"textDocument/completion", on_completion, true},
};

static Handler *handler_of(Str name, bool is_request) {
    EACH_IN (const Method, method, METHODS)
        if (str_is(name, method->name) && method->is_request == is_request)
            return method->handle;
    return NULL;
}

static json_t *answer(Call *call, Str name) {
    Handler *handle = handler_of(name, true);
    Phase phase = call->server->phase;
    if (phase == PHASE_NEW && handle != on_initialize)
        return call_fail(call, FAULT_NOT_INITIALIZED, STR("send `initialize` first"));
    if (phase == PHASE_SHUT_DOWN)
        return call_fail(call, FAULT_INVALID_REQUEST, STR("the server has been shut down"));
    roots_update(call->server);
    return handle ? handle(call)
                  : call_fail(call, FAULT_UNKNOWN_METHOD,
                              str_format(call->arena, "unknown method `%.*s`", FMT(name)));
}

/* It can have no reply, so a fault goes to the client's log. */
static void heed(Call *call, Str name) {
    Handler *handle = handler_of(name, false);
    if (handle && (call->server->phase == PHASE_SERVING || handle == on_exit_notice))
        handle(call);
    if (call->fault)
        transport_tell(call->server, "window/logMessage", TELL_ERROR,
                       CONCAT(call->arena, name, STR(": "), call->complaint));
}

static void dispatch(Server *server, json_t *message, bool is_repaired) {
    Arena arena = {0};
    Call call = {server, &arena, json_at(message, "params"), is_repaired};
    json_t *id = json_at(message, "id");
    bool has_id = json_is_integer(id) || json_is_string(id);
    json_t *method = json_at(message, "method");
    if (id && !method && (json_at(message, "result") || json_at(message, "error"))) {
        server->is_watched |= str_is(json_str(id), WATCH_REQUEST) && json_at(message, "result");
    } else if (!json_is_string(method) || (id && !has_id)) {
        transport_refuse(server, has_id ? id : NULL, FAULT_INVALID_REQUEST,
                         STR("a message is an object with a `method`, and a request's `id` an "
                             "integer or a string"));
    } else if (!id) {
        heed(&call, json_str(method));
    } else {
        json_t *result = answer(&call, json_str(method));
        if (call.fault)
            transport_refuse(server, id, call.fault, call.complaint);
        else
            transport_reply(server, id, result);
    }
    arena_free(&arena);
}

/* The check waits for a gap in the input, so that a burst of edits gets only one. */
static void wait_for_input(Server *server) {
    if (input_wait(0))
        return;
    roots_update(server);
    int64_t pause = SHORTEST_PAUSE;
    while (server->documents && !server->is_watched && !input_wait((int)pause)) {
        int64_t start = clock_milliseconds();
        server->must_look = true;
        roots_update(server);
        pause = SHORTEST_PAUSE + PAUSE_FACTOR * (clock_milliseconds() - start);
        pause = pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE;
    }
}

bool server_run(const adrfix *options, FILE *output) {
    Server server = {options, output, .folders = json_object(), .published = json_object()};
    Message message;
    while (!server.must_exit && !ferror(output) && transport_read(&server, &message)) {
        if (message.json)
            dispatch(&server, message.json, message.is_repaired);
        for (OpenDocument *one = server.documents; one && message.hides_text; one = one->next)
            one->is_exact = false; /* until it has been sent whole again */
        json_decref(message.json);
        if (!server.must_exit)
            wait_for_input(&server);
    }
    roots_free(&server);
    json_decref(server.folders);
    json_decref(server.published);
    return server.phase == PHASE_SHUT_DOWN;
}
