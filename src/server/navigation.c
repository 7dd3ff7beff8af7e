/* Go to definition and hover, for a reference to a record. */
#include "base/buf.h"
#include "server/cursor.h"
#include "server/state.h"

json_t *on_definition(Call *call) {
    size_t offset = 0;
    const OpenDocument *document = call_place(call, &offset);
    if (!document)
        return NULL;
    Cursor cursor = cursor_at(call->arena, document, offset);
    const Record *target = cursor_follow(&cursor).record;
    if (!target)
        return NULL;
    Str path = live_path(document->live, call->arena, record_index(target));
    return json_pack("{so so}", "uri",
                     json_text(server_uri(call->server, call->arena, document->uri, path)), "range",
                     ruler_range(&(Ruler){0}, (Span){0}));
}

/* A record's words must not become links or images in the editor. */
static void add_plain(Buf *out, Str text, bool is_markdown) {
    for (size_t i = 0; i < text.len; i++) {
        if (is_markdown && is_one_of(text.data[i], "\\`*_[]<>&~"))
            buf_add_char(out, '\\');
        buf_add_char(out, text.data[i]);
    }
}

static void add_name(Buf *out, const Record *record, bool is_markdown) {
    Str title = cursor_title_of(record);
    add_plain(out, record->identity->id, is_markdown);
    buf_add(out, title.len ? STR(": ") : STR(""));
    add_plain(out, title, is_markdown);
}

static Str describe(const Cursor *cursor, const Record *record, bool is_markdown) {
    const Graph *graph = &cursor->snapshot->graph;
    Buf out = {.arena = cursor->arena};
    Str emphasis = is_markdown ? STR("**") : STR("");
    buf_add(&out, emphasis);
    add_name(&out, record, is_markdown);
    buf_add(&out, emphasis);
    Str status = cursor_status_of(cursor, record);
    buf_add(&out, status.len ? STR("\n\nStatus: ") : STR(""));
    add_plain(&out, status, is_markdown);

    const Record *latest = graph_latest(
        graph, record, NEW_ARRAY(cursor->arena, const Record *, cursor->snapshot->count));
    EACH (Edge *const, at, graph_node(graph, record)->in) {
        const Edge *edge = *at;
        if (edge->relation != KEY_SUPERSEDES || !edge_is_sound(edge))
            continue;
        buf_add(&out, !edge_has_taken_effect(edge) ? STR("\n\nTo be superseded by ")
                      : edge->partial              ? STR("\n\nPartly superseded by ")
                                                   : STR("\n\nSuperseded by "));
        add_name(&out, edge->from, is_markdown);
        latest = latest == edge->from ? record : latest;
    }
    if (latest != record) {
        buf_add(&out, STR("\n\nThe latest successor is "));
        add_name(&out, latest, is_markdown);
    }
    return buf_str(&out);
}

json_t *on_hover(Call *call) {
    size_t offset = 0;
    const OpenDocument *document = call_place(call, &offset);
    if (!document)
        return NULL;
    Cursor cursor = cursor_at(call->arena, document, offset);
    Pointer pointer = cursor_follow(&cursor);
    if (!pointer.record)
        return NULL;
    bool is_markdown = call->server->client.shows_markdown;
    Ruler ruler = server_ruler(call->server, document->file.path, document->file.text);
    return json_pack("{s{ss so} so}", "contents", "kind", is_markdown ? "markdown" : "plaintext",
                     "value", json_text(describe(&cursor, pointer.record, is_markdown)), "range",
                     ruler_range(&ruler, pointer.span));
}
