/* Sorts the open documents by root, keeps a live engine for each of those, and publishes what it
 * finds. */
#include "base/path.h"
#include "os/file.h"
#include "server/state.h"

json_t *diagnostic_json(Ruler *ruler, const Diagnostic *finding) {
    enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };
    return json_pack("{so si ss ss so}", "range", ruler_range(ruler, finding->spot.span),
                     "severity", finding->level == LEVEL_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING,
                     "code", finding->rule->name, "source", "adrfix", "message",
                     json_text(finding->message));
}

static Str any_uri_of(const Server *server, const Live *live) {
    const OpenDocument *document = server->documents;
    while (document && document->live != live)
        document = document->next;
    return document ? document->uri : (Str){0};
}

static void add_findings(const Server *server, Arena *arena, const Live *live, json_t *by_uri) {
    DiagnosticList findings = live->checked.findings;
    Ruler ruler = {0};
    json_t *list = NULL;
    EACH (Diagnostic *const, finding, findings) {
        FileId file = (*finding)->file;
        if (finding == findings.items || finding[-1]->file != file) {
            Str path = live_path(live, arena, file);
            ruler = server_ruler(server, path, snapshot_text(live->checked.snapshot, file).text);
            list = json_array();
            json_object_set_new(
                by_uri, str_c(arena, server_uri(server, arena, any_uri_of(server, live), path)),
                list);
        }
        json_array_append_new(list, diagnostic_json(&ruler, *finding));
    }
}

/* Takes the reference to `list`. */
static void send_list(Server *server, const char *uri, json_t *list, const OpenDocument *document) {
    transport_call(server, NULL, "textDocument/publishDiagnostics",
                   json_pack("{ss so so*}", "uri", uri, "diagnostics", list, "version",
                             document ? json_integer(document->version) : NULL));
}

/* Those of an edited record, and any others that differ from what the client has. */
static void publish_diagnostics(Server *server) {
    Arena scratch = {0};
    json_t *now = json_object();
    for (const OpenDocument *one = server->documents; one; one = one->next)
        if (one->live && live_file(one->live, one->file.path) != NOT_FOUND)
            json_object_set_new(now, str_c(&scratch, one->uri), json_array());
    for (const Root *root = server->roots; root; root = root->next)
        add_findings(server, &scratch, root->live, now);

    /* What has gone is cleared first: its file may now be open under another spelling of URI. */
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach(server->published, uri, list) {
        if (json_array_size(list) && !json_object_get(now, uri))
            send_list(server, uri, json_array(), NULL);
    }
    json_object_foreach(now, uri, list) {
        OpenDocument *document = document_with_uri(server, str_of(uri));
        if (!json_equal(list, json_object_get(server->published, uri)) ||
            (document && document->published != document->file.serial))
            send_list(server, uri, json_incref(list), document);
        if (document)
            document->published = document->file.serial;
    }
    json_decref(server->published);
    server->published = now;
    arena_free(&scratch);
}

/* The innermost workspace folder that holds the file stands for the command's directory. */
static Str root_of(const Server *server, Arena *arena, Str path) {
    Str directory = {0};
    const char *uri = NULL;
    json_t *unused = NULL;
    json_object_foreach(server->folders, uri, unused) {
        Str folder;
        if (file_real_path(arena, uri_path(arena, str_of(uri)), &folder, NULL) &&
            folder.len > directory.len && folder.len < path.len && path_within(path, folder))
            directory = folder;
    }
    Whereabouts where = {
        directory.len ? directory : path_folder(path), {&path, 1}, {&(Buffer){path}, 1}};
    WorkspaceList workspaces;
    return roots_open(arena, where, &workspaces, NULL) ? workspaces.items[0].root : (Str){0};
}

Live *roots_find(Server *server, Str path) {
    Arena scratch = {0};
    Str folder = root_of(server, &scratch, path);
    Root **link = &server->roots;
    while (*link && !str_equal((*link)->live->root, folder))
        link = &(*link)->next;
    if (!*link && folder.len) {
        *link = allocated(calloc(1, sizeof(Root)));
        (*link)->live = live_new(server->options, folder);
    }
    arena_free(&scratch);
    return *link ? (*link)->live : NULL;
}

static OpenFiles files_of(const Server *server, Arena *arena, const Live *live) {
    OpenFiles files = {0};
    for (const OpenDocument *one = server->documents; one; one = one->next)
        if (one->live == live && document_at(server, one->file.path) == one)
            PUSH(arena, &files, one->file);
    return files;
}

/* Once, for as long as it stays the same. */
static void show_error(Server *server, Arena *arena, Root *root) {
    Str error = str_of(adrfix_error(root->live->run));
    if (error.len && str_hash(error) != root->complaint)
        transport_tell(
            server, "window/showMessage", TELL_ERROR,
            str_format(arena, "adrfix cannot check %.*s: %.*s", FMT(root->live->root), FMT(error)));
    root->complaint = str_hash(error);
}

static void drop_root(Root **link) {
    Root *root = *link;
    *link = root->next;
    live_free(root->live);
    free(root);
}

void roots_update(Server *server) {
    for (const Root *root = server->roots; root && server->must_look; root = root->next)
        live_look_at_disk(root->live);
    Arena scratch = {0};
    /* New settings may make a new root. The files of one folder share theirs. */
    Map by_folder = {&scratch};
    for (OpenDocument *one = server->documents; one && server->must_look; one = one->next) {
        void **live = map_slot(&by_folder, path_folder(one->file.path));
        one->live = *live = *live ? *live : roots_find(server, one->file.path);
    }
    bool changed = false;
    for (Root **link = &server->roots; *link;) {
        Root *root = *link;
        OpenFiles files = files_of(server, &scratch, root->live);
        if (files.count == 0) {
            drop_root(link);
            changed = true;
            continue;
        }
        changed |= live_update(root->live, files);
        show_error(server, &scratch, root);
        link = &root->next;
    }
    server->must_look = false;
    arena_free(&scratch);
    if (changed)
        publish_diagnostics(server);
}

void roots_free(Server *server) {
    while (server->documents)
        document_close(server, server->documents);
    while (server->roots)
        drop_root(&server->roots);
}
