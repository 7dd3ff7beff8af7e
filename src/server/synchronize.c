/* Follows the editor's documents, and its news of the disk. */
#include "server/state.h"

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
    call->server->must_look |= document != NULL;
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
