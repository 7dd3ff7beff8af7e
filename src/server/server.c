#include "server/server.h"

#include "os/clock.h"
#include "server/state.h"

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
    {"workspace/executeCommand", on_execute_command, true},
    {"textDocument/didOpen", on_open},
    {"textDocument/didChange", on_change},
    {"textDocument/didSave", on_disk_changed},
    {"textDocument/didClose", on_close},
    {"textDocument/codeAction", on_code_action, true},
    {"codeAction/resolve", on_resolve_action, true},
    {"textDocument/definition", on_definition, true},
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
    enum { LOGGED_AS_ERROR = 1 };
    Handler *handle = handler_of(name, false);
    if (handle && (call->server->phase == PHASE_SERVING || handle == on_exit_notice))
        handle(call);
    if (call->fault)
        transport_notify(
            &call->server->transport, "window/logMessage",
            json_pack("{si so}", "type", LOGGED_AS_ERROR, "message",
                      json_text(CONCAT(call->arena, name, STR(": "), call->complaint))));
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
        transport_refuse(&server->transport, has_id ? id : NULL, FAULT_INVALID_REQUEST,
                         STR("a message is an object with a `method`, and a request's `id` an "
                             "integer or a string"));
    } else if (!id) {
        heed(&call, json_str(method));
    } else {
        json_t *result = answer(&call, json_str(method));
        if (call.fault)
            transport_refuse(&server->transport, id, call.fault, call.complaint);
        else
            transport_reply(&server->transport, id, result);
    }
    arena_free(&arena);
}

/* The check waits for a gap in the input, so that a burst of edits gets only one. */
static void wait_for_input(Server *server) {
    if (transport_wait(&server->transport, 0))
        return;
    roots_update(server);
    int64_t pause = SHORTEST_PAUSE;
    while (server->roots && !server->is_watched &&
           !transport_wait(&server->transport, (int)pause)) {
        int64_t start = clock_milliseconds();
        server->must_look = true;
        roots_update(server);
        pause = SHORTEST_PAUSE + PAUSE_FACTOR * (clock_milliseconds() - start);
        pause = pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE;
    }
}

bool server_run(const adrfix *options, FILE *output) {
    Server server = {options, {output}, .folders = json_object(), .published = json_object()};
    Message message;
    while (!server.must_exit && !ferror(output) && transport_read(&server.transport, &message)) {
        if (message.json)
            dispatch(&server, message.json, message.is_repaired);
        if (message.hides_text)
            documents_doubt_all(&server.documents);
        json_decref(message.json);
        if (!server.must_exit)
            wait_for_input(&server);
    }
    roots_free(&server);
    json_decref(server.folders);
    json_decref(server.published);
    return server.phase == PHASE_SHUT_DOWN;
}
