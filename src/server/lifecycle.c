/* From `initialize` to `exit`: what each side can do, and the workspace's folders. */
#include "base/path.h"
#include "server/state.h"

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
        .applies_edits = json_is_true(json_at(workspace, "applyEdit")),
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
    json_t *capabilities =
        json_pack("{ss s{sb si sb} sb sb s{s[sss]} s{s{sb sb} s{sO so}}}", "positionEncoding",
                  client->encoding == ENCODING_UTF8 ? "utf-8" : "utf-16", "textDocumentSync",
                  "openClose", true, "change", WHOLE_TEXT, "save", true, "definitionProvider", true,
                  "hoverProvider", true, "completionProvider", "triggerCharacters", "-", "(", "[",
                  "workspace", "workspaceFolders", "supported", true, "changeNotifications", true,
                  "fileOperations", "willRename", any_file, "didRename", any_file);
    if (client->takes_action_literals) {
        json_object_set_new(capabilities, "codeActionProvider",
                            json_pack("{s[ss] sb}", "codeActionKinds", "quickfix", FIX_ALL_KIND,
                                      "resolveProvider", true));
    } else if (client->applies_edits) {
        json_object_set_new(capabilities, "codeActionProvider", json_true());
        json_object_set_new(capabilities, "executeCommandProvider",
                            json_pack("{s[s]}", "commands", APPLY_COMMAND));
    }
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

json_t *on_initialize(Call *call) {
    Server *server = call->server;
    if (server->phase != PHASE_NEW)
        return call_fail(call, FAULT_INVALID_REQUEST, STR("the server is initialized already"));
    server->phase = PHASE_SERVING;
    server->client = read_abilities(json_at(call->params, "capabilities"));
    mark_folders(call, "workspaceFolders", true);
    Str root_uri = json_str(json_at(call->params, "rootUri"));
    Str root_path = json_str(json_at(call->params, "rootPath"));
    if (json_object_size(server->folders) == 0 && (root_uri.len || root_path.len))
        mark_folder(call,
                    root_uri.len
                        ? root_uri
                        : CONCAT(call->arena, STR("file://"), path_encode(call->arena, root_path)),
                    true);
    return json_pack("{so s{ss ss}}", "capabilities", own_capabilities(&server->client),
                     "serverInfo", "name", "adrfix", "version", adrfix_version());
}

/* A folder's removal and a linked image's arrival both matter, and no narrower pattern has them.
 * An event costs only a look at the stamps. */
json_t *on_initialized(Call *call) {
    enum { CREATED_OR_DELETED = 5 };
    if (call->server->client.registers_watchers)
        transport_request(
            &call->server->transport, STR(WATCH_REQUEST), "client/registerCapability",
            json_pack(
                "{s[{ss ss s{s[{ss} {ss} {ss} {ss si}]}}]}", "registrations", "id", WATCH_REQUEST,
                "method", "workspace/didChangeWatchedFiles", "registerOptions", "watchers",
                "globPattern", "**/*.{md,mdx,markdown}", "globPattern",
                "**/{.adrfix.yml,.adrfix-baseline.json,.madrlintrc.json,.adr-dir,.log4brains.yml}",
                "globPattern", "**/.madr-lint/baseline.json", "globPattern", "**/*", "kind",
                CREATED_OR_DELETED));
    return NULL;
}

json_t *on_folders_changed(Call *call) {
    mark_folders(call, "event.removed", false);
    mark_folders(call, "event.added", true);
    call->server->must_look = true;
    return NULL;
}

json_t *on_shutdown(Call *call) {
    call->server->phase = PHASE_SHUT_DOWN;
    roots_free(call->server);
    return NULL;
}

json_t *on_exit_notice(Call *call) {
    call->server->must_exit = true;
    return NULL;
}
