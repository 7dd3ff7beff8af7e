#include "engine/baseline_file.h"

#include "base/buf.h"
#include "base/json_file.h"
#include "base/lines.h"
#include "base/path.h"

enum { FORMAT_VERSION = 1, BASELINE_MAX_MIB = 256, REQUIRED_FIELDS = 2 };

/* In the order in which they are written and sorted. */
static const char *const FIELDS[] = {"file", "rule", "key", "value", "record"};

static Str *field_of(Signature *entry, size_t field) {
    Str *const places[COUNT_OF(FIELDS)] = {&entry->file, &entry->rule, &entry->key, &entry->value,
                                           &entry->record};
    return places[field];
}

bool baseline_file_load(const Workspace *workspace, Str path, FileContent *content, Error *error) {
    *content = (FileContent){0};
    if (!workspace_has(workspace, path))
        return true;
    Arena *arena = workspace->arena;
    size_t limit = (size_t)BASELINE_MAX_MIB * 1024 * 1024;
    Str name = workspace_show(workspace, arena, path);
    if (!file_load(arena, workspace->root, path, limit, content, NULL))
        return error_from_errno(error, "read", name);
    return content->text.len <= limit ||
           error_set(error, ERROR_SETTINGS, "%.*s is larger than the limit of %d MiB", FMT(name),
                     BASELINE_MAX_MIB);
}

static bool read_entry(Arena *arena, const json_t *object, Signature *entry) {
    size_t found = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
        Str text = json_str(json_object_get(object, FIELDS[i]));
        if (i < REQUIRED_FIELDS && text.len == 0)
            return false;
        found += str_is_set(text);
        *field_of(entry, i) = str_copy(arena, text);
    }
    return found == json_object_size(object);
}

static bool read_entries(Arena *arena, const JsonFile *json, SignatureList *entries, Error *error) {
    const json_t *version = json_object_get(json->root, "version");
    if (json_integer_value(version) != FORMAT_VERSION)
        return json_file_fail(json, version, error,
                              "this adrfix reads only `\"version\": %d`; upgrade it",
                              FORMAT_VERSION);
    const json_t *findings = json_object_get(json->root, "findings");
    if (!json_is_array(findings) || json_object_size(json->root) != 2)
        return json_file_fail(json, findings, error,
                              "expected only `version` and a list of `findings`; mend it");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        PUSH(arena, entries, (Signature){0});
        if (!read_entry(arena, json_array_get(findings, i), &LAST(*entries)))
            return json_file_fail(json, json_array_get(findings, i), error,
                                  "expected the strings `file` and `rule`, and at most `key`, "
                                  "`value` and `record`; mend it");
    }
    return true;
}

bool baseline_file_read(const Workspace *workspace, BaselineFile *file, Error *error) {
    *file = (BaselineFile){0};
    if (!baseline_file_load(workspace, STR(BASELINE_NAME), &file->content, error))
        return false;
    if (!str_is_set(file->content.text))
        return true;
    JsonFile json = {workspace_show(workspace, workspace->arena, STR(BASELINE_NAME)),
                     file->content.text};
    bool ok = (json_file_parse(&json, JSON_REJECT_DUPLICATES, error) ||
               error_reword(error, "%.*s; mend it", FMT(error->message))) &&
              read_entries(workspace->arena, &json, &file->entries, error);
    json_decref(json.root);
    return ok || error_reword(error, "%.*s, or start afresh with `--update-baseline --no-baseline`",
                              FMT(error->message));
}

static int compare_entries(const void *left, const void *right) {
    Signature a = *(const Signature *)left;
    Signature b = *(const Signature *)right;
    int order = 0;
    for (size_t i = 0; i < COUNT_OF(FIELDS) && !order; i++)
        order = str_compare(*field_of(&a, i), *field_of(&b, i));
    return order;
}

static Str render(Arena *arena, SignatureList entries, Str line_break) {
    Buf text = {.arena = arena};
    buf_format(&text, "{%.*s  \"version\": %d,%.*s  \"findings\": [%.*s", FMT(line_break),
               FORMAT_VERSION, FMT(line_break), FMT(line_break));
    EACH (Signature, entry, entries) {
        for (size_t i = 0; i < COUNT_OF(FIELDS); i++)
            if (field_of(entry, i)->len)
                buf_format(&text, "%s\"%s\": %s", i ? ", " : "    {", FIELDS[i],
                           str_chars(json_quote(arena, *field_of(entry, i))));
        buf_format(&text, "}%s%.*s", entry == &LAST(entries) ? "" : ",", FMT(line_break));
    }
    buf_format(&text, "  ]%.*s}%.*s", FMT(line_break), FMT(line_break));
    return buf_str(&text);
}

static Str line_at(Str text, size_t at) {
    return str_slice(text, at, line_next(text, at));
}

/* Both texts are sorted, so an old line stays if it is still to come in the new one. */
static SpliceList changed_lines(Arena *arena, Str old, Str now) {
    Map last_place = {.arena = arena};
    for (size_t at = 0; at < now.len; at = line_next(now, at))
        *map_slot(&last_place, line_at(now, at)) = arena_copy(arena, &at, sizeof at);
    SpliceList splices = {0};
    for (size_t from = 0, to = 0; from < old.len || to < now.len;) {
        Span gone = {from, from};
        for (const size_t *place; gone.end < old.len; gone.end = line_next(old, gone.end))
            if ((place = map_get(&last_place, line_at(old, gone.end))) && *place >= to)
                break;
        Str kept = line_at(old, gone.end);
        Span added = {to, to};
        while (added.end < now.len && !str_equal(line_at(now, added.end), kept))
            added.end = line_next(now, added.end);
        if (gone.end > from || added.end > to)
            PUSH(arena, &splices, (Splice){gone, str_span(now, added)});
        from = gone.end + kept.len;
        to = added.end + kept.len;
    }
    return splices;
}

void baseline_file_change(Arena *arena, FileContent old, SignatureList entries,
                          FileChangeList *changes) {
    SORT(entries, compare_entries);
    Str text = render(arena, entries, lines_break_of(old.text));
    if (!str_is_set(old.text))
        PUSH(arena, changes, change_create(arena, STR(BASELINE_NAME), text));
    else if (!str_equal(old.text, text))
        PUSH(arena, changes,
             (FileChange){STR(BASELINE_NAME), old, changed_lines(arena, old.text, text)});
}
