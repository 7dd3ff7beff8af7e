#include "review/mentioned_paths.h"

#include "base/path.h"

enum { LONGEST_PATH = 512 };

static bool is_path_character(char c) {
    return is_alnum(c) || is_one_of(c, "/._-@+") || !is_ascii(c);
}

static void note_path(Arena *arena, Map *paths, Str path, const Record *record) {
    if (path.len == 0)
        return;
    void **slot = map_slot(paths, path);
    RecordList *records = *slot = *slot ? *slot : NEW(arena, RecordList);
    if (records->count == 0 || LAST(*records) != record)
        PUSH(arena, records, record);
}

/* Outside backticks, a bare word such as "src" is prose; a path has a slash or an extension. */
static void note_mention(Arena *arena, Map *paths, Str written, bool quoted, const Record *record) {
    written = str_trim_end(written, ".");
    written = str_slice(written, 0, str_find_char(written, '*'));
    if (written.len > LONGEST_PATH || !(quoted || str_has_any(written, "/.")) ||
        str_starts(written, STR("//")))
        return;
    Str base = str_starts(written, STR("../")) ? record->identity->folder : (Str){0};
    Str path = path_join(arena, base, str_from(written, str_at(written, 0) == '/' ? 1 : 0));
    note_path(arena, paths, path, record);
    if (str_has_any(path, "%"))
        note_path(arena, paths, path_decode(arena, path), record);
}

static bool is_mention_character(char c) {
    return is_path_character(c) || c == '%';
}

static void note_mentions(Arena *arena, Map *paths, Str text, const Record *record) {
    for (size_t at = 0; at < text.len; at++) {
        /* Between backticks or quotes a path may hold spaces. */
        if (is_one_of(text.data[at], "`\"<")) {
            Str rest = str_slice(text, at + 1, at + LONGEST_PATH);
            Str quoted = str_slice(rest, 0, str_until(rest, "`\">\n"));
            if (!is_space(str_at(quoted, 0)))
                note_mention(arena, paths, quoted, text.data[at] == '`', record);
        }
        size_t end = str_skip(text, at, is_mention_character);
        if (end > at) {
            note_mention(arena, paths, str_slice(text, at, end), false, record);
            at = end - 1;
        }
    }
}

Map mentioned_paths(Arena *arena, const Snapshot *snapshot) {
    Map paths = {.arena = arena};
    for (size_t i = 0; i < snapshot->count; i++)
        if (snapshot_standing(snapshot, snapshot->records[i]) == STATUS_ACCEPTED)
            note_mentions(arena, &paths, snapshot->records[i]->document.text, snapshot->records[i]);
    return paths;
}
