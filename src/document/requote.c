#include "document/requote.h"

#include "base/lines.h"
#include "document/frontmatter.h"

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

static Document reread(Arena *arena, const Document *broken, SpliceList splices) {
    Str head = str_slice(broken->text, 0, broken->body_start);
    Document document = {.text = splices_apply(arena, head, splices),
                         .body_start = str_find_char(head, '-')};
    frontmatter_read(arena, arena, &document);
    return document;
}

/* A line inside a block scalar may look the same. Keep the quotes that became a value's own. */
static SpliceList keep_real_values(Arena *arena, const Document *quoted, SpliceList splices) {
    bool *opens_value = NEW_ARRAY(arena, bool, quoted->text.len + 1);
    EACH (const Field, field, quoted->fields)
        EACH (const Item, item, field->items)
            opens_value[item->span.start] |= item->style == STYLE_DOUBLE;
    SpliceList real = {0};
    SpliceCursor cursor = {.splices = splices};
    EACH (const Splice, splice, splices)
        if (opens_value[splices_to_new(&cursor, splice->span.start)])
            PUSH(arena, &real, *splice);
    return real;
}

bool requote(Arena *arena, const Document *broken, SpliceList *splices) {
    Str text = broken->text;
    SpliceList guesses = {0};
    for (size_t at = broken->yaml.start; at < broken->yaml.end; at = line_next(text, at)) {
        Str value = unreadable_value(line_rest(text, at));
        if (value.len)
            PUSH(arena, &guesses,
                 (Splice){span_of(text, value), scalar_write(arena, value, STYLE_DOUBLE, false)});
    }
    if (guesses.count == 0)
        return false;
    Document quoted = reread(arena, broken, guesses);
    if (document_is_broken(&quoted))
        return false;
    *splices = keep_real_values(arena, &quoted, guesses);
    quoted = reread(arena, broken, *splices);
    return !document_is_broken(&quoted);
}
