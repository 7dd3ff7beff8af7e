/* Follows the editor's documents, and its news of the disk. */
#include "base/path.h"
#include "os/file.h"
#include "server/state.h"

Str uri_path(Arena *arena, Str uri) {
    if (!str_starts_fold(uri, STR("file:")))
        return (Str){0};
    Str rest = str_from(uri, STR("file:").len);
    if (str_starts(rest, STR("//"))) {
        rest = str_from(rest, 2);
        Str host = str_slice(rest, 0, str_until(rest, "/"));
        if (host.len && !str_among(host, "localhost"))
            return (Str){0};
        rest = str_from(rest, host.len);
    }
    Str path = path_decode(arena, str_slice(rest, 0, str_until(rest, "?#")));
    return str_at(path, 0) == '/' && str_find_char(path, '\0') == NOT_FOUND
               ? path_join(arena, (Str){0}, path)
               : (Str){0};
}

Str uri_real_path(Arena *arena, Str uri) {
    Str path = uri_path(arena, uri);
    for (Str folder = path_folder(path); folder.len > 1; folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL))
            return path_join(arena, real, str_from(path, folder.len + 1));
    }
    return path;
}

Str uri_beside(Arena *arena, Str near, Str path) {
    for (Str folder = uri_path(arena, near); folder.len > 1; folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL) && path_within(path, real)) {
            path = path_join(arena, folder, path_relative(arena, real, path));
            break;
        }
    }
    return CONCAT(arena, STR("file://"), path_encode(arena, path));
}

/* NULL unless the URI is a local file's. One that is open already is returned. */
static OpenDocument *documents_open(Documents *documents, Str uri) {
    OpenDocument *known = documents_find(documents, uri);
    if (known)
        return known;
    Arena arena = {0};
    Str path = uri_real_path(&arena, uri);
    if (path.len == 0) {
        arena_free(&arena);
        return NULL;
    }
    OpenDocument **end = &documents->first;
    while (*end)
        end = &(*end)->next;
    OpenDocument *document = *end = NEW(&arena, OpenDocument);
    document->uri = str_copy(&arena, uri);
    document->file.path = path;
    document->arena = arena;
    return document;
}

static void documents_set_text(Documents *documents, OpenDocument *document, Str text) {
    Arena replaced = document->text_arena;
    document->text_arena = (Arena){0};
    document->file.text = str_copy(&document->text_arena, text);
    document->file.serial = ++documents->serial;
    arena_free(&replaced);
}

void documents_doubt_all(Documents *documents) {
    for (OpenDocument *one = documents->first; one; one = one->next)
        one->is_exact = false;
}

void documents_close(Documents *documents, OpenDocument *document) {
    OpenDocument **link = &documents->first;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    arena_free(&document->text_arena);
    Arena arena = document->arena;
    arena_free(&arena);
}

OpenDocument *documents_find(const Documents *documents, Str uri) {
    Arena scratch = {0};
    Str path = uri_path(&scratch, uri);
    OpenDocument *found = documents->first;
    while (found && !str_equal(uri_path(&scratch, found->uri), path))
        found = found->next;
    arena_free(&scratch);
    return found;
}

OpenDocument *documents_at(const Documents *documents, Str path) {
    OpenDocument *found = NULL;
    for (OpenDocument *one = documents->first; one; one = one->next)
        if (str_equal(one->file.path, path) && (!found || one->file.serial > found->file.serial))
            found = one;
    return found;
}

static void take_text(const Call *call, OpenDocument *document, Str text, bool is_exact) {
    documents_set_text(&call->server->documents, document, text);
    document->is_exact = is_exact && !call->is_repaired;
    document->version = json_integer_value(json_at(call->params, "textDocument.version"));
}

json_t *on_open(Call *call) {
    Str uri = json_str(json_at(call->params, "textDocument.uri"));
    Str text = json_str(json_at(call->params, "textDocument.text"));
    if (!str_is_set(uri) || !str_is_set(text))
        return call_fail(call, FAULT_INVALID_PARAMS,
                         STR("`textDocument` needs a `uri` and a `text`"));
    OpenDocument *document = documents_open(&call->server->documents, uri);
    if (document)
        take_text(call, document, text, true);
    call->server->must_look |= document && name_is_markdown(document->file.path);
    return NULL;
}

static OpenDocument *named_document(const Call *call) {
    return documents_find(&call->server->documents,
                          json_str(json_at(call->params, "textDocument.uri")));
}

/* The server asks for whole texts, so that one lost message does no lasting harm. A client that
 * sends ranges all the same is understood. */
json_t *on_change(Call *call) {
    OpenDocument *document = named_document(call);
    json_t *changes = json_at(call->params, "contentChanges");
    bool is_exact = document && document->is_exact;
    if (document)
        document->is_exact = false; /* unless the change can be followed */
    if (!json_is_array(changes))
        return call_fail(call, FAULT_INVALID_PARAMS, STR("`contentChanges` must be an array"));
    if (!document)
        return NULL;
    Str text = document->file.text;
    Arena held = {0};
    for (size_t i = 0; i < json_array_size(changes) && !call->fault; i++) {
        json_t *change = json_array_get(changes, i);
        json_t *range = json_at(change, "range");
        Str inserted = json_str(json_at(change, "text"));
        Span span = {0, text.len};
        bool is_whole = !range || json_is_null(range);
        is_exact |= is_whole;
        if (!str_is_set(inserted) ||
            (!is_whole && !range_read(text, call->server->client.encoding, range, &span)))
            call_fail(call, FAULT_INVALID_PARAMS,
                      STR("a change needs a `text`, and a valid `range` or none"));
        Arena replaced = held;
        held = (Arena){0};
        text = CONCAT(&held, str_slice(text, 0, span.start), inserted, str_from(text, span.end));
        arena_free(&replaced);
    }
    if (!call->fault)
        take_text(call, document, text, is_exact);
    arena_free(&held);
    return NULL;
}

json_t *on_close(Call *call) {
    OpenDocument *document = named_document(call);
    if (document)
        documents_close(&call->server->documents, document);
    return NULL;
}

json_t *on_disk_changed(Call *call) {
    call->server->must_look = true;
    return NULL;
}
