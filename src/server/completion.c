/* Completes a reference. It goes by the line's text, since what is being typed may not parse. */
#include "base/lines.h"
#include "base/path.h"
#include "server/cursor.h"
#include "server/state.h"
#include "tools/target.h"

/* Each item costs the reading of a title. The client asks again as the word grows. */
enum { MOST_ITEMS = 100, KIND_REFERENCE = 18 };

typedef enum { WANTS_NOTHING, WANTS_PATH, WANTS_RELATION, WANTS_ID } Want;

static Key key_of_line(const Cursor *cursor, Str line) {
    size_t colon = str_find_char(line, ':');
    Str label = str_trim_set(str_slice(line, 0, colon), " \t*_->\"'");
    Key key = colon == NOT_FOUND ? KEY_OTHER : key_read(label);
    return key || colon == NOT_FOUND ? key : settings_label(cursor->holder->settings, label);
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
    return (LinkTarget){cursor->holder->identity->path,
                        str_slice(typed, 0, typed.len - path_name(typed).len)};
}

static bool leads_into_a_collection(const Cursor *cursor, Str typed) {
    Str folder =
        target_path(cursor->snapshot->cache->workspace, cursor->arena, typed_folder(cursor, typed));
    EACH (const Str, collection, cursor->snapshot->catalog->collections)
        if (path_within(folder, *collection))
            return true;
    return false;
}

/* Outside the records, only what is already on its way to one is completed. */
static Want want_at(const Cursor *cursor, Span word) {
    Str before = str_slice(cursor->text, line_start(cursor->text, word.start), word.start);
    Str typed = str_slice(cursor->text, word.start, cursor->offset);
    if (str_ends(before, STR("](")) || str_ends(before, STR("]: ")))
        return !cursor->holder->is_page || leads_into_a_collection(cursor, typed) ? WANTS_PATH
                                                                                  : WANTS_NOTHING;
    if (!cursor->holder->is_page && is_in_relation(cursor, word))
        return WANTS_RELATION;
    size_t dash = str_find_char(typed, '-');
    bool has_prefix = dash != NOT_FOUND && dash > 0 &&
                      catalog_knows_prefix(cursor->snapshot->catalog, str_slice(typed, 0, dash));
    return has_prefix || (!cursor->holder->is_page && is_one_of(str_last(before), " [") &&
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

static Str text_for(const Cursor *cursor, const Live *live, Want want, Str typed,
                    const Record *target) {
    Viewpoint from = {cursor->arena, cursor->snapshot->catalog, cursor->holder->identity};
    if (want == WANTS_PATH)
        return target_write_like(cursor->snapshot->cache->workspace, cursor->arena,
                                 typed_folder(cursor, typed), target->identity->path);
    return want == WANTS_RELATION ? live_reference(live, cursor->arena, cursor->holder, target)
                                  : reference_write(&from, target->identity);
}

static json_t *item_json(const Cursor *cursor, const Record *target, Str text, Str typed,
                         json_t *range, size_t rank) {
    Str title = cursor_title_of(target);
    Str status = cursor_status_of(cursor, target);
    Str detail = status.len ? CONCAT(cursor->arena, title, STR(" ("), status, STR(")")) : title;
    /* The client filters too, and must not drop what a slug or a short number has matched. */
    Str filter = str_starts(text, typed) ? text : CONCAT(cursor->arena, typed, STR(" "), text);
    return json_pack("{so si so so so s{sO so}}", "label", json_text(text), "kind", KIND_REFERENCE,
                     "detail", json_text(detail), "filterText", json_text(filter), "sortText",
                     json_text(str_format(cursor->arena, "%03zu", rank)), "textEdit", "range",
                     range, "newText", json_text(text));
}

json_t *on_completion(Call *call) {
    size_t offset = 0;
    const OpenDocument *document = call_place(call, &offset);
    if (!document || document_obstacle(document, offset))
        return NULL;
    Cursor cursor = cursor_at(call->arena, document, offset);
    Span word = cursor_word(&cursor);
    /* A full stop after it ends the sentence. */
    word.end = offset + str_trim_end(str_slice(cursor.text, offset, word.end), ".").len;
    Want want = cursor.snapshot->count ? want_at(&cursor, word) : WANTS_NOTHING;
    if (want == WANTS_NOTHING)
        return NULL;
    Str typed = str_slice(cursor.text, word.start, offset);
    Ruler ruler = server_ruler(call->server, document->file.path, cursor.text);
    json_t *range = ruler_range(&ruler, word);
    json_t *items = json_array();
    /* The newest first. */
    for (size_t i = cursor.snapshot->count; i-- > 0 && json_array_size(items) < MOST_ITEMS;) {
        const Record *target = cursor.snapshot->records[i];
        if (target != cursor.holder && may_be_meant(&cursor, target->identity, typed))
            json_array_append_new(items,
                                  item_json(&cursor, target,
                                            text_for(&cursor, document->live, want, typed, target),
                                            typed, range, json_array_size(items)));
    }
    json_decref(range);
    return json_pack("{sb so}", "isIncomplete", true, "items", items);
}
