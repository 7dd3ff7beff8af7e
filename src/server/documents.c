/* The editor's documents, the URIs by which it knows files, and its positions in them. */
#include "base/path.h"
#include "base/utf8.h"
#include "os/file.h"
#include "server/state.h"

Str uri_path(Arena *arena, Str uri) {
    if (!str_starts_fold(uri, STR("file:")))
        return (Str){0};
    Str rest = str_from(uri, STR("file:").len);
    if (str_starts(rest, STR("//"))) {
        rest = str_from(rest, 2);
        Str host = str_slice(rest, 0, str_until(rest, "/"));
        bool is_local = !host.len || str_among(host, "localhost");
        rest = is_local ? str_from(rest, host.len) : str_from(uri, STR("file:").len);
        if (!is_local && path_root_length(rest) == 1) /* Only Windows has paths with a host. */
            return (Str){0};
    }
    Str path = path_decode(arena, str_slice(rest, 0, str_until(rest, "?#")));
    return str_at(path, 0) == '/' && str_find_char(path, '\0') == NOT_FOUND
               ? path_join(arena, (Str){0}, path_from_system(arena, path))
               : (Str){0};
}

Str uri_real_path(Arena *arena, Str uri) {
    Str path = uri_path(arena, uri);
    for (Str folder = path_folder(path); path_has_name(folder); folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL))
            return path_join(arena, real, str_from(path, folder.len + 1));
    }
    return path;
}

Str server_uri(const Server *server, Arena *arena, Str near, Str path) {
    const OpenDocument *document = document_at(server, path);
    if (document)
        return document->uri;
    for (Str folder = uri_path(arena, near); path_has_name(folder); folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL) && path_within(path, real)) {
            path = path_join(arena, folder, path_relative(arena, real, path));
            break;
        }
    }
    if (str_starts(path, STR("//")))
        return CONCAT(arena, STR("file:"), path_encode(arena, path));
    return CONCAT(arena, STR("file:///"),
                  path_encode(arena, str_from(path, str_at(path, 0) == '/')));
}

OpenDocument *document_with_uri(const Server *server, Str uri) {
    Arena scratch = {0};
    Str path = uri_path(&scratch, uri);
    OpenDocument *found = server->documents;
    while (found && !str_equal(found->uri_path, path))
        found = found->next;
    arena_free(&scratch);
    return found;
}

OpenDocument *document_at(const Server *server, Str path) {
    OpenDocument *found = NULL;
    for (OpenDocument *one = server->documents; one; one = one->next)
        if (str_equal(one->file.path, path) && (!found || one->file.serial > found->file.serial))
            found = one;
    return found;
}

static OpenDocument *named_document(Call *call) {
    Str uri = json_str(json_at(call->params, "textDocument.uri"));
    if (!str_is_set(uri))
        call_fail(call, FAULT_INVALID_PARAMS, STR("`textDocument.uri` must be a string"));
    return document_with_uri(call->server, uri);
}

const OpenDocument *call_document(Call *call) {
    const OpenDocument *document = named_document(call);
    bool is_checked = document && document->live && document->live->checked.snapshot;
    return is_checked && document_at(call->server, document->file.path) == document ? document
                                                                                    : NULL;
}

static void take_text(const Call *call, OpenDocument *document, Str text, bool is_exact) {
    Arena replaced = document->text_arena;
    document->text_arena = (Arena){0};
    document->file.text = str_copy(&document->text_arena, text);
    document->file.serial = ++call->server->serial;
    document->is_exact = is_exact && !call->is_repaired;
    document->version = json_integer_value(json_at(call->params, "textDocument.version"));
    arena_free(&replaced);
}

json_t *on_open(Call *call) {
    Str uri = json_str(json_at(call->params, "textDocument.uri"));
    Str text = json_str(json_at(call->params, "textDocument.text"));
    if (!str_is_set(uri) || !str_is_set(text))
        return call_fail(call, FAULT_INVALID_PARAMS,
                         STR("`textDocument` needs a `uri` and a `text`"));
    Str path = uri_real_path(call->arena, uri);
    if (path.len == 0)
        return NULL;
    const OpenDocument *known = document_with_uri(call->server, uri);
    OpenDocument **link = &call->server->documents;
    while (*link != known)
        link = &(*link)->next;
    if (!known) {
        Arena arena = {0};
        *link = NEW(&arena, OpenDocument);
        (*link)->uri = str_copy(&arena, uri);
        (*link)->uri_path = uri_path(&arena, (*link)->uri);
        (*link)->file.path = str_copy(&arena, path);
        (*link)->arena = arena;
        (*link)->live = roots_find(call->server, path);
    }
    take_text(call, *link, text, true);
    call->server->must_look |= name_is_markdown(path);
    return NULL;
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

void document_close(Server *server, OpenDocument *document) {
    OpenDocument **link = &server->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    arena_free(&document->text_arena);
    Arena arena = document->arena;
    arena_free(&arena);
}

json_t *on_close(Call *call) {
    OpenDocument *document = named_document(call);
    if (document)
        document_close(call->server, document);
    return NULL;
}

/* An editor that loads a file takes its byte order mark off. */
Ruler server_ruler(const Server *server, Str path, Str text) {
    return (Ruler){text, server->client.encoding,
                   document_at(server, path) ? 0 : utf8_bom_length(text)};
}

static size_t units_of(char byte, Encoding encoding) {
    if (encoding == ENCODING_UTF8)
        return 1;
    if (utf8_continues(byte))
        return 0;
    return (unsigned char)byte >= 0xF0 ? 2 : 1;
}

static bool is_break(char c) {
    return c == '\n' || c == '\r';
}

static bool is_in_line(char c) {
    return !is_break(c);
}

static bool splits_crlf(Str text, size_t offset) {
    return str_at(text, offset) == '\n' && str_at(text, offset - 1) == '\r';
}

static json_t *measure(Ruler *ruler, size_t offset) {
    if (offset < ruler->offset || ruler->offset < ruler->start)
        *ruler = (Ruler){ruler->text, ruler->encoding, ruler->start, ruler->start};
    for (; ruler->offset < offset && ruler->offset < ruler->text.len; ruler->offset++) {
        char c = ruler->text.data[ruler->offset];
        ruler->line += is_break(c) && !splits_crlf(ruler->text, ruler->offset);
        ruler->character = is_break(c) ? 0 : ruler->character + units_of(c, ruler->encoding);
    }
    return json_pack("{sI sI}", "line", (json_int_t)ruler->line, "character",
                     (json_int_t)ruler->character);
}

json_t *ruler_range(Ruler *ruler, Span span) {
    span = span_widen(ruler->text, span);
    json_t *start = measure(ruler, span.start);
    Ruler ahead = *ruler;
    return json_pack("{so so}", "start", start, "end", measure(&ahead, span.end));
}

static bool is_inside_a_unit(Str text, size_t offset) {
    return offset && (utf8_continues(str_at(text, offset)) || splits_crlf(text, offset));
}

Span span_widen(Str text, Span span) {
    while (is_inside_a_unit(text, span.start))
        span.start--;
    while (is_inside_a_unit(text, span.end))
        span.end++;
    return span;
}

static bool read_count(const json_t *object, const char *key, uint64_t *count) {
    const json_t *value = json_object_get(object, key);
    *count = (uint64_t)json_integer_value(value);
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

bool position_read(Str text, Encoding encoding, const json_t *position, size_t *offset) {
    uint64_t line = 0;
    uint64_t character = 0;
    if (!read_count(position, "line", &line) || !read_count(position, "character", &character))
        return false;
    size_t at = 0;
    for (; line && at < text.len; line--) {
        at = str_skip(text, at, is_in_line);
        at += at < text.len;
        at += splits_crlf(text, at);
    }
    for (uint64_t units = 0; at < text.len && is_in_line(text.data[at]); at++) {
        if (units >= character && !utf8_continues(text.data[at]))
            break;
        units += units_of(text.data[at], encoding);
    }
    *offset = at;
    return true;
}

bool range_read(Str text, Encoding encoding, const json_t *range, Span *span) {
    return position_read(text, encoding, json_object_get(range, "start"), &span->start) &&
           position_read(text, encoding, json_object_get(range, "end"), &span->end) &&
           span->start <= span->end;
}

Span span_lines(Str text, Span span) {
    while (span.start && is_in_line(str_at(text, span.start - 1)))
        span.start--;
    span.end = str_skip(text, span.end, is_in_line);
    return span;
}
