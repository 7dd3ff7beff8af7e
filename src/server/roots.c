/* Sorts the open documents by root, and keeps a live engine for each of those. */
#include "base/path.h"
#include "os/file.h"
#include "server/state.h"
#include "server/uri.h"

/* The innermost workspace folder that holds the file stands for the command's directory. */
Str roots_find(const Server *server, Arena *arena, Str path) {
    Str directory = {0};
    const char *uri = NULL;
    json_t *unused = NULL;
    json_object_foreach(server->folders, uri, unused) {
        Str folder;
        if (file_real_path(arena, uri_path(arena, str_of(uri)), &folder, NULL) &&
            folder.len > directory.len && folder.len < path.len && path_within(path, folder))
            directory = folder;
    }
    return live_root_of(arena, directory.len ? directory : path_folder(path), path);
}

static Live *live_for(Server *server, Str path) {
    Arena scratch = {0};
    Str folder = roots_find(server, &scratch, path);
    Root **link = &server->roots;
    while (*link && !str_equal(live_root((*link)->live), folder))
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
    for (const OpenDocument *one = server->documents.first; one; one = one->next)
        if (one->live == live && documents_at(&server->documents, one->file.path) == one)
            PUSH(arena, &files, one->file);
    return files;
}

/* Once, for as long as it stays the same. */
static void show_error(Server *server, Arena *arena, Root *root) {
    enum { SHOWN_AS_ERROR = 1 };
    Str error = live_error(root->live);
    if (error.len && str_hash(error) != root->complaint)
        transport_notify(&server->transport, "window/showMessage",
                         json_pack("{si so}", "type", SHOWN_AS_ERROR, "message",
                                   json_text(str_format(arena, "adrfix cannot check %.*s: %.*s",
                                                        FMT(live_root(root->live)), FMT(error)))));
    root->complaint = str_hash(error);
}

static void drop_root(Root **link) {
    Root *root = *link;
    *link = root->next;
    live_free(root->live);
    free(root);
}

void roots_update(Server *server) {
    /* New settings may make a new root. */
    for (OpenDocument *one = server->documents.first; one; one = one->next)
        if (!one->live || server->must_look)
            one->live = live_for(server, one->file.path);
    Arena scratch = {0};
    bool changed = false;
    for (Root **link = &server->roots; *link;) {
        Root *root = *link;
        OpenFiles files = files_of(server, &scratch, root->live);
        if (files.count == 0) {
            drop_root(link);
            changed = true;
            continue;
        }
        if (server->must_look)
            live_look_at_disk(root->live);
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
    while (server->documents.first)
        documents_close(&server->documents, server->documents.first);
    while (server->roots)
        drop_root(&server->roots);
}
