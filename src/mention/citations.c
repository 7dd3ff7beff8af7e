#include "mention/citations.h"

#include "base/path.h"

enum { LONGEST_PATH = 512, SHORTEST_STEM = 8 };

static bool is_path_character(char c) {
    return is_alnum(c) || is_one_of(c, "/._-@+") || !is_ascii(c);
}

static bool is_name_character(char c) {
    return is_path_character(c) && c != '/';
}

/* Code has no folder among the records, so every collection is equally near. */
static const Identity NOWHERE = {.place = {"/", 1}, .prefix = {"ADR", 3}, .collection = SIZE_MAX};

static Lookup find_number(const Catalog *catalog, Number number) {
    Lookup found = catalog_find_number(catalog, &NOWHERE, number);
    for (size_t i = 0;
         !found.count && str_among(number.prefix, "adr") && i < catalog->collections.count; i++) {
        Identity inside = NOWHERE;
        inside.collection = i;
        found = catalog_find_number(catalog, &inside, number);
    }
    return found;
}

/* `adr1` may be a variable; `ADR 1`, `adr-0001` and `ADR0001` are citations. */
static bool is_meant_as_id(const Catalog *catalog, Number number) {
    return number.prefix.len && catalog->prefixes.count &&
           catalog_knows_prefix(catalog, number.prefix) &&
           (number_is_padded(number) ||
            (is_upper(number.prefix.data[0]) && !is_digit(number.prefix.data[number.prefix.len])));
}

static bool names_a_lost_record(const Catalog *catalog, Str before, Str name) {
    EACH (const Str, collection, catalog->collections)
        if (collection->len && str_last(before) == '/' &&
            str_ends(str_slice(before, 0, before.len - 1), *collection))
            return name_is_markdown(name) && name_read(name).kind != NAME_PLAIN;
    return false;
}

static size_t read_citation(const Catalog *catalog, Str text, size_t at, Citation *citation) {
    Str rest = str_slice(text, at, at + LONGEST_PATH);
    bool starts_name = at == 0 || !is_name_character(text.data[at - 1]);
    Str name = str_trim_end(
        str_slice(rest, 0, starts_name ? str_skip(rest, 0, is_name_character) : 0), ".");
    if (name.len >= SHORTEST_STEM && (name_is_markdown(name) || is_digit(name.data[0]))) {
        *citation =
            (Citation){.text = name, .found = catalog_find_name(catalog, &NOWHERE, NULL, name)};
        if (citation->found.count || names_a_lost_record(catalog, str_slice(text, 0, at), name))
            return name.len;
    }
    Number number;
    size_t length = number_read(rest, &number);
    if (length == 0 || !is_meant_as_id(catalog, number))
        return 0;
    *citation =
        (Citation){.text = str_slice(rest, 0, length), .found = find_number(catalog, number)};
    return length;
}

CitationList citations_in(Arena *arena, const Catalog *catalog, Str text) {
    CitationList citations = {0};
    size_t line = 1;
    for (size_t at = 0; at < text.len; at++) {
        line += text.data[at] == '\n';
        if (str_starts(str_from(text, at), STR("://"))) /* a URL may be any project's */
            at += str_until(str_from(text, at), " \t\r\n\"')>") - 1;
        if (!is_alnum(text.data[at]) || (at && is_alnum(text.data[at - 1])))
            continue;
        Citation citation;
        size_t length = read_citation(catalog, text, at, &citation);
        if (length) {
            citation.text = str_copy(arena, citation.text);
            citation.line = line;
            PUSH(arena, &citations, citation);
            at += length - 1;
        }
    }
    return citations;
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
