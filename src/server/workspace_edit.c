/* Files and patches as the client sees them. */
#include "base/buf.h"
#include "base/utf8.h"
#include "server/state.h"
#include "server/uri.h"

#define UNSAFE_ANNOTATION "unsafe"

Str server_uri(const Server *server, Arena *arena, Str near, Str path) {
    const OpenDocument *document = documents_at(&server->documents, path);
    return document ? document->uri : uri_beside(arena, near, path);
}

/* An editor that loads a file takes its byte order mark off. */
Ruler server_ruler(const Server *server, Str path, Str text) {
    return (Ruler){text, server->client.encoding,
                   documents_at(&server->documents, path) ? 0 : utf8_bom_length(text)};
}

/* Splices that touch become one edit, since clients differ in the order that they give those. */
static json_t *text_edits(const Call *call, const Patch *patch, bool is_annotated) {
    Ruler ruler = server_ruler(call->server, patch->path, patch->text);
    json_t *edits = json_array();
    for (size_t i = 0; i < patch->splices.count;) {
        Span span = span_widen(patch->text, patch->splices.items[i].span);
        Buf text = {.arena = call->arena};
        size_t done = span.start;
        for (; i < patch->splices.count; i++) {
            Splice splice = patch->splices.items[i];
            Span wide = span_widen(patch->text, splice.span);
            if (wide.start > span.end)
                break;
            buf_add(&text, str_slice(patch->text, done, splice.span.start));
            buf_add(&text, splice.text);
            done = splice.span.end;
            span.end = wide.end;
        }
        buf_add(&text, str_slice(patch->text, done, span.end));
        json_array_append_new(edits, json_pack("{so so ss*}", "range", ruler_range(&ruler, span),
                                               "newText", json_text(buf_str(&text)), "annotationId",
                                               is_annotated ? UNSAFE_ANNOTATION : NULL));
    }
    return edits;
}

json_t *workspace_edit(const Call *call, Str near, PatchList patches, bool is_unsafe) {
    const Server *server = call->server;
    bool has_versions = server->client.takes_document_changes;
    bool is_annotated = is_unsafe && server->client.takes_annotations;
    json_t *changes = has_versions ? json_array() : json_object();
    EACH (const Patch, patch, patches) {
        const char *uri = str_c(call->arena, server_uri(server, call->arena, near, patch->path));
        const OpenDocument *document = documents_at(&server->documents, patch->path);
        json_t *edits = text_edits(call, patch, is_annotated);
        if (has_versions)
            json_array_append_new(changes,
                                  json_pack("{s{ss so?} so}", "textDocument", "uri", uri, "version",
                                            document ? json_integer(document->version) : NULL,
                                            "edits", edits));
        else
            json_object_set_new(changes, uri, edits);
    }
    json_t *edit = json_pack("{so}", has_versions ? "documentChanges" : "changes", changes);
    if (is_annotated)
        json_object_set_new(edit, "changeAnnotations",
                            json_pack("{s{ss sb ss}}", UNSAFE_ANNOTATION, "label", "Unsafe fix",
                                      "needsConfirmation", true, "description",
                                      "It may change what a record says."));
    return edit;
}
