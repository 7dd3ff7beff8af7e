#include "base/lines.h"
#include "base/pattern.h"
#include "yaml/edit.h"

/* The unquoted value on the line that YAML cannot read as it stands; else an empty slice. */
static Str unreadable_value(Str line) {
    size_t start = str_skip_set(line, 0, " ");
    bool is_item = str_starts(str_from(line, start), STR("- "));
    Str value = str_trim(str_from(line, is_item ? start + 1 : start));
    size_t colon = str_find(value, STR(": "));
    if (!is_item || str_at(value, 0) != '@') {
        if (colon == NOT_FOUND || is_one_of(str_at(value, 0), "#[{"))
            return (Str){0};
        value = str_trim(str_from(value, colon + 1));
    }
    size_t comment = str_find(value, STR(" #"));
    /* In `Fix: see #12` the author may have meant text, while YAML sees a comment. */
    if (comment != NOT_FOUND && !is_one_of(str_at(value, comment + 2), " \t"))
        return (Str){0};
    value = str_trim(str_slice(value, 0, comment));
    if (is_one_of(str_at(value, 0), "\"'[{|>&*!#"))
        return (Str){0};
    bool unreadable =
        str_at(value, 0) == '@' || str_contains(value, STR(": ")) || str_last(value) == ':';
    return unreadable ? value : (Str){0};
}

static bool parses_with(Arena *arena, Str head, SpliceList splices, Frontmatter *result) {
    Str text = splices_apply(arena, head, splices);
    Problem problem = {0};
    return frontmatter_locate(text, result, &problem) &&
           frontmatter_read(arena, text, result, &problem);
}

/* A line inside a block scalar may look the same. Keep the quotes that became a value's own. */
static SpliceList keep_real_values(Arena *arena, const Frontmatter *quoted, SpliceList splices) {
    bool *opens_value = NEW_ARRAY(arena, bool, quoted->end + 1);
    EACH (const YamlEntry, entry, quoted->entries)
        EACH (const Item, item, entry->items)
            opens_value[item->span.start] |= item->style == STYLE_DOUBLE;
    SpliceList real = {0};
    SpliceCursor cursor = {.splices = splices};
    EACH (const Splice, splice, splices)
        if (splice->span.start == splice->span.end ||
            opens_value[splices_to_new(&cursor, splice->span.start)])
            PUSH(arena, &real, *splice);
    return real;
}

bool requote(Arena *arena, Str text, const Frontmatter *broken, SpliceList *splices) {
    static Pattern cramped = {.source = "^[\\pL_][\\pL\\d_-]*:(?!//)()[^\\s:]"};
    SpliceList guesses = {0};
    for (size_t at = broken->yaml.start; at < broken->yaml.end; at = line_next(text, at)) {
        Str value = unreadable_value(line_rest(text, at));
        Match match;
        if (pattern_find(&cramped, line_rest(text, at), &match))
            PUSH(arena, &guesses, (Splice){span_of(text, match.group[1]), STR(" ")});
        else if (value.len)
            PUSH(arena, &guesses,
                 (Splice){span_of(text, value), scalar_write(arena, value, STYLE_DOUBLE, false)});
    }
    Str head = str_slice(text, 0, broken->end);
    Frontmatter quoted;
    if (guesses.count == 0 || !parses_with(arena, head, guesses, &quoted))
        return false;
    *splices = keep_real_values(arena, &quoted, guesses);
    return parses_with(arena, head, *splices, &quoted);
}
