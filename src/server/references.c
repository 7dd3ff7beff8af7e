/* Definition, references and hover for a citation, and the completion of one. */
#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "edit/keys.h"
#include "mention/citation.h"
#include "record/page.h"
#include "server/state.h"
#include "tools/target.h"

typedef struct {
    Arena *arena;
    const OpenDocument *document;
    const Snapshot *snapshot;
    const Record *record; /* if the document is one */
    Identity holder;
    Str text;
    size_t offset;
    bool shows_markdown;
} Cursor;

/* False if the call has failed, or there is no record to refer to. */
static bool cursor_read(Call *call, Cursor *cursor) {
    const OpenDocument *document = call_document(call);
    *cursor = (Cursor){call->arena, document, .text = document ? document->file.text : (Str){0},
                       .shows_markdown = call->server->client.shows_markdown};
    if (!position_read(cursor->text, call->server->client.encoding,
                       json_at(call->params, "position"), &cursor->offset))
        call_fail(call, FAULT_INVALID_PARAMS, STR("`position` needs a `line` and a `character`"));
    if (call->fault || !document)
        return false;
    const Snapshot *snapshot = cursor->snapshot = document->live->checked.snapshot;
    FileId file = live_file(document->live, document->file.path);
    cursor->record = file < snapshot->count ? snapshot->records[file] : NULL;
    Str path = path_relative(call->arena, document->live->root, document->file.path);
    cursor->holder = cursor->record ? *cursor->record->identity : page_identity(path);
    return snapshot->count > 0;
}

/* Reads the cursor, and gives what the widest citation there names, and its span; else NULL. */
static const Record *cursor_follow(Call *call, Cursor *cursor, Span *span) {
    if (!cursor_read(call, cursor) || cursor->text.len > FILE_MAX_BYTES)
        return NULL;
    TextFile *file = text_file_make(names_for(cursor->snapshot), cursor->arena, cursor->holder.path,
                                    cursor->text, cursor->record);
    Span line = {line_start(cursor->text, cursor->offset), line_next(cursor->text, cursor->offset)};
    CitationList citations = citations_within(file, line);
    EACH (const Citation, citation, citations) {
        *span = citation->mention.span;
        if (span->start <= cursor->offset && cursor->offset <= span->end)
            return citation->record;
    }
    return NULL;
}

static Str title_of(const Record *record) {
    Str title = record->title.words;
    return title.len ? title : record->identity->title;
}

/* As written where it is not one of the standard five; empty if there is none. */
static Str status_of(const Cursor *cursor, const Record *record) {
    const StatedStatus *stated = record_stated_status(record);
    Str standard = str_of(status_name(record_status(record)));
    return standard.len || !stated ? standard
                                   : utf8_excerpt(cursor->arena, stated_status_text(stated));
}

static json_t *location_json(const Call *call, const Cursor *cursor, Str path, json_t *range) {
    Str uri = server_uri(call->server, call->arena, cursor->document->uri, path);
    return json_pack("{so so}", "uri", json_text(uri), "range", range);
}

static json_t *top_of(const Call *call, const Cursor *cursor, const Record *record) {
    Str path = live_path(cursor->document->live, call->arena, record_index(record));
    return location_json(call, cursor, path, ruler_range(&(Ruler){0}, (Span){0}));
}

json_t *on_definition(Call *call) {
    Cursor cursor;
    Span span;
    const Record *target = cursor_follow(call, &cursor, &span);
    return target ? top_of(call, &cursor, target) : NULL;
}

json_t *on_references(Call *call) {
    const OpenDocument *document = call_document(call);
    if (document) { /* No stamp shows a file that is new outside the collections. */
        document->live->is_stale = true;
        roots_update(call->server);
    }
    Cursor cursor;
    Span span;
    const Record *target = cursor_follow(call, &cursor, &span);
    target = target ? target : cursor.record;
    if (!target)
        return NULL;
    json_t *locations = json_array();
    if (json_is_true(json_at(call->params, "context.includeDeclaration")))
        json_array_append_new(locations, top_of(call, &cursor, target));
    CitingLines lines = citations_of(cursor.snapshot, call->arena, target);
    Ruler ruler = {0};
    EACH (const CitingLine, line, lines) {
        Str path = path_join(call->arena, cursor.document->live->root, line->path);
        if (line == lines.items || !str_equal(line[-1].path, line->path))
            ruler = server_ruler(call->server, path, line->text);
        json_array_append_new(locations,
                              location_json(call, &cursor, path, ruler_range(&ruler, line->span)));
    }
    return locations;
}

/* A record's words must not become links or images in the editor. */
static Str as_shown(const Cursor *cursor, Str text) {
    return cursor->shows_markdown ? markdown_escape(cursor->arena, text) : text;
}

static Str name_of(const Cursor *cursor, const Record *record) {
    Str title = title_of(record);
    return as_shown(cursor, CONCAT(cursor->arena, record->identity->id,
                                   title.len ? STR(": ") : STR(""), title));
}

static Str describe(const Cursor *cursor, const Record *record) {
    const Graph *graph = &cursor->snapshot->graph;
    Buf out = {.arena = cursor->arena};
    Str emphasis = cursor->shows_markdown ? STR("**") : STR("");
    buf_add(&out, CONCAT(cursor->arena, emphasis, name_of(cursor, record), emphasis));
    Str status = status_of(cursor, record);
    buf_add(&out, status.len ? STR("\n\nStatus: ") : STR(""));
    buf_add(&out, as_shown(cursor, status));

    EACH (Edge *const, at, graph_node(graph, record)->in) {
        const Edge *edge = *at;
        if (edge->relation != KEY_SUPERSEDES || !edge_is_sound(edge))
            continue;
        buf_add(&out, !edge_has_taken_effect(edge) ? STR("\n\nTo be superseded by ")
                      : edge->partial              ? STR("\n\nPartly superseded by ")
                                                   : STR("\n\nSuperseded by "));
        buf_add(&out, name_of(cursor, edge->from));
    }
    RecordList current = snapshot_current(cursor->snapshot, record);
    EACH (const Record *const, latest, current) {
        if (*latest == record || graph_find(graph, KEY_SUPERSEDES, *latest, record))
            continue;
        buf_add(&out, STR("\n\nThe latest successor is "));
        buf_add(&out, name_of(cursor, *latest));
    }
    return buf_str(&out);
}

json_t *on_hover(Call *call) {
    Cursor cursor;
    Span span;
    const Record *target = cursor_follow(call, &cursor, &span);
    if (!target)
        return NULL;
    Ruler ruler = server_ruler(call->server, cursor.document->file.path, cursor.text);
    return json_pack("{s{ss so} so}", "contents", "kind",
                     cursor.shows_markdown ? "markdown" : "plaintext", "value",
                     json_text(describe(&cursor, target)), "range", ruler_range(&ruler, span));
}

/* Completion goes by the line's text, since what is being typed may not parse. */
typedef enum { WANTS_NOTHING, WANTS_PATH, WANTS_RELATION, WANTS_ID } Want;

static Key key_of_line(const Cursor *cursor, Str line) {
    size_t colon = str_find_char(line, ':');
    Str label = str_trim_set(str_slice(line, 0, colon), " \t*_->\"'");
    Key key = colon == NOT_FOUND ? KEY_OTHER : key_read(label);
    return key || colon == NOT_FOUND ? key : settings_label(cursor->record->settings, label);
}

static bool is_list_item(Str line) {
    return str_starts(str_from(line, str_skip(line, 0, is_blank)), STR("- ")) &&
           str_find_char(line, ':') == NOT_FOUND;
}

/* In `supersedes: ...`, or in an item of the list below `supersedes:`. */
static bool is_in_relation(const Cursor *cursor, Span word) {
    size_t start = line_start(cursor->text, word.start);
    Str line = str_slice(cursor->text, start, word.start);
    bool is_item = is_list_item(line);
    while (start && is_list_item(line)) {
        start = line_start(cursor->text, start - 1);
        line = str_trim_end(line_rest(cursor->text, start), " \t");
    }
    return key_is_relation(key_meaning(key_of_line(cursor, line))) &&
           (!is_item || str_last(line) == ':');
}

static bool follows_a_relation_phrase(Str before) {
    before = str_trim_end(before, " \t[");
    size_t length = 0;
    for (size_t at = 0; at < before.len; at++) {
        Key key = is_letter(before.data[at]) && !is_letter(str_at(before, at - 1))
                      ? key_read_start(str_from(before, at), &length)
                      : KEY_OTHER;
        if (key_is_supersession(key) && at + length == before.len)
            return true;
    }
    return false;
}

/* The part of a path that is typed in full, which shows where it counts from. */
static LinkTarget typed_folder(const Cursor *cursor, Str typed) {
    return (LinkTarget){cursor->holder.path, str_slice(typed, 0, typed.len - path_name(typed).len)};
}

static bool leads_into_a_collection(const Cursor *cursor, Str typed) {
    Str folder =
        target_path(cursor->snapshot->cache->workspace, cursor->arena, typed_folder(cursor, typed));
    return catalog_collection_around(cursor->snapshot->catalog, folder) != NULL;
}

/* Outside the records, only what is already on its way to one is completed. */
static Want want_at(const Cursor *cursor, Span word) {
    Str before = str_slice(cursor->text, line_start(cursor->text, word.start), word.start);
    Str typed = str_slice(cursor->text, word.start, cursor->offset);
    if (str_ends(before, STR("](")) || str_ends(before, STR("]: ")))
        return cursor->record || leads_into_a_collection(cursor, typed) ? WANTS_PATH
                                                                        : WANTS_NOTHING;
    if (cursor->record && is_in_relation(cursor, word))
        return WANTS_RELATION;
    size_t dash = str_find_char(typed, '-');
    bool has_prefix = dash != NOT_FOUND && dash > 0 &&
                      catalog_knows_prefix(cursor->snapshot->catalog, str_slice(typed, 0, dash));
    return has_prefix || (cursor->record && is_one_of(str_last(before), " [") &&
                          follows_a_relation_phrase(before))
               ? WANTS_ID
               : WANTS_NOTHING;
}

static bool may_be_meant(const Cursor *cursor, const Identity *identity, Str typed) {
    Str name = path_name(path_decode(cursor->arena, typed));
    Number number;
    /* `ADR-4` is on its way to ADR-0042. */
    if (name.len && number_read(name, &number) == name.len && number.prefix.len)
        return str_equal_fold(number.prefix, identity->prefix) &&
               str_contains(identity->digits, number.digits);
    return name.len == 0 || str_is(name, ".") || str_is(name, "..") ||
           str_contains_fold(identity->id, name) ||
           str_contains_fold(identity_name(identity), name);
}

static Str text_for(const Cursor *cursor, Want want, Str typed, const Record *target) {
    Viewpoint from = {cursor->arena, cursor->snapshot->catalog, &cursor->holder};
    if (want == WANTS_PATH)
        return target_write_like(cursor->snapshot->cache->workspace, cursor->arena,
                                 typed_folder(cursor, typed), target->identity->path);
    return want == WANTS_RELATION
               ? reference_to((Editor){cursor->arena, cursor->snapshot}, cursor->record, target)
               : reference_write(&from, target->identity);
}

static json_t *item_json(const Cursor *cursor, const Record *target, Str text, Str typed,
                         json_t *range, size_t rank) {
    enum { KIND_REFERENCE = 18 };
    Str title = title_of(target);
    Str status = status_of(cursor, target);
    Str detail = status.len ? CONCAT(cursor->arena, title, STR(" ("), status, STR(")")) : title;
    /* The client filters too, and must not drop what a slug or a short number has matched. */
    Str filter = str_starts(text, typed) ? text : CONCAT(cursor->arena, typed, STR(" "), text);
    return json_pack("{so si so so so s{sO so}}", "label", json_text(text), "kind", KIND_REFERENCE,
                     "detail", json_text(detail), "filterText", json_text(filter), "sortText",
                     json_text(str_format(cursor->arena, "%03zu", rank)), "textEdit", "range",
                     range, "newText", json_text(text));
}

static bool is_in_word(char c) {
    return is_alnum(c) || !is_ascii(c) || is_one_of(c, "-_./%");
}

json_t *on_completion(Call *call) {
    enum { MOST_ITEMS = 100 }; /* The client asks again as the word grows. */
    Cursor cursor;
    if (!cursor_read(call, &cursor) || document_obstacle(cursor.document, cursor.offset))
        return NULL;
    Span word = {cursor.offset, str_skip(cursor.text, cursor.offset, is_in_word)};
    /* A full stop after it ends the sentence. */
    word.end = word.start + str_trim_end(str_span(cursor.text, word), ".").len;
    while (word.start && is_in_word(cursor.text.data[word.start - 1]))
        word.start--;
    Want want = want_at(&cursor, word);
    if (want == WANTS_NOTHING)
        return NULL;
    Str typed = str_slice(cursor.text, word.start, cursor.offset);
    Ruler ruler = server_ruler(call->server, cursor.document->file.path, cursor.text);
    json_t *range = ruler_range(&ruler, word);
    json_t *items = json_array();
    /* The newest first. */
    for (size_t i = cursor.snapshot->count; i-- > 0 && json_array_size(items) < MOST_ITEMS;) {
        const Record *target = cursor.snapshot->records[i];
        if (target != cursor.record && may_be_meant(&cursor, target->identity, typed))
            json_array_append_new(items,
                                  item_json(&cursor, target, text_for(&cursor, want, typed, target),
                                            typed, range, json_array_size(items)));
    }
    json_decref(range);
    return json_pack("{sb so}", "isIncomplete", true, "items", items);
}
