/* Reads a call's parameters. */
#include "server/state.h"

enum { LONGEST_KEY = 64 };

json_t *call_fail(Call *call, Fault fault, Str complaint) {
    call->fault = fault;
    call->complaint = str_copy(call->arena, complaint);
    return NULL;
}

json_t *json_at(json_t *value, const char *path) {
    for (Str rest = str_of(path); rest.len;) {
        Str name = str_cut(&rest, '.');
        char key[LONGEST_KEY];
        snprintf(key, sizeof key, "%.*s", FMT(name));
        value = json_object_get(value, key);
    }
    return value;
}

bool json_lists(const json_t *array, const char *text) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (str_is(json_str(json_array_get(array, i)), text))
            return true;
    return false;
}

const OpenDocument *call_document(Call *call) {
    const Documents *documents = &call->server->documents;
    Str uri = json_str(json_at(call->params, "textDocument.uri"));
    if (!str_is_set(uri))
        call_fail(call, FAULT_INVALID_PARAMS, STR("`textDocument.uri` must be a string"));
    const OpenDocument *document = documents_find(documents, uri);
    return document && document->live && live_snapshot(document->live) &&
                   documents_at(documents, document->file.path) == document
               ? document
               : NULL;
}

const OpenDocument *call_place(Call *call, size_t *offset) {
    const OpenDocument *document = call_document(call);
    if (position_read(document ? document->file.text : (Str){0}, call->server->client.encoding,
                      json_at(call->params, "position"), offset))
        return document;
    call_fail(call, FAULT_INVALID_PARAMS, STR("`position` needs a `line` and a `character`"));
    return NULL;
}
