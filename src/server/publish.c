/* Sends the findings as diagnostics: those of an edited record, and any others that differ from
 * what the client has. */
#include "server/state.h"

json_t *diagnostic_json(Ruler *ruler, const Diagnostic *finding) {
    enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };
    return json_pack("{so si ss ss so}", "range", ruler_range(ruler, finding->spot.span),
                     "severity", finding->level == LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "code", finding->rule->name, "source", "adrfix", "message",
                     json_text(finding->message));
}

static Str any_uri_of(const Server *server, const Live *live) {
    const OpenDocument *document = server->documents.first;
    while (document && document->live != live)
        document = document->next;
    return document ? document->uri : (Str){0};
}

static void add_findings(const Server *server, Arena *arena, const Live *live, json_t *by_uri) {
    DiagnosticList findings = live_findings(live);
    Ruler ruler = {0};
    json_t *list = NULL;
    EACH (Diagnostic *const, finding, findings) {
        FileId file = (*finding)->file;
        if (finding == findings.items || finding[-1]->file != file) {
            Str path = live_path(live, arena, file);
            ruler = server_ruler(server, path, live_text(live, file));
            list = json_array();
            json_object_set_new(
                by_uri, str_c(arena, server_uri(server, arena, any_uri_of(server, live), path)),
                list);
        }
        json_array_append_new(list, diagnostic_json(&ruler, *finding));
    }
}

static void send_list(Server *server, const char *uri, json_t *list, const OpenDocument *document) {
    json_t *params =
        json_pack("{ss so}", "uri", uri, "diagnostics", list ? json_incref(list) : json_array());
    if (document)
        json_object_set_new(params, "version", json_integer(document->version));
    transport_notify(&server->transport, "textDocument/publishDiagnostics", params);
}

void publish_diagnostics(Server *server) {
    Arena scratch = {0};
    json_t *now = json_object();
    for (const OpenDocument *one = server->documents.first; one; one = one->next)
        if (one->live && live_record(one->live, one->file.path))
            json_object_set_new(now, str_c(&scratch, one->uri), json_array());
    for (const Root *root = server->roots; root; root = root->next)
        add_findings(server, &scratch, root->live, now);

    /* What has gone is cleared first: its file may now be open under another spelling of its URI.
     */
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach(server->published, uri, list) {
        if (json_array_size(list) && !json_object_get(now, uri))
            send_list(server, uri, NULL, NULL);
    }
    json_object_foreach(now, uri, list) {
        OpenDocument *document = documents_find(&server->documents, str_of(uri));
        if (!json_equal(list, json_object_get(server->published, uri)) ||
            (document && document->published != document->file.serial))
            send_list(server, uri, list, document);
        if (document)
            document->published = document->file.serial;
    }
    json_decref(server->published);
    server->published = now;
    arena_free(&scratch);
}
