#include "record/values.h"

#include "markdown/label.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* In lower case, since `Y` and `E` are initials. */
static bool is_conjunction(Str word) {
    return str_is(word, "&") || (!is_upper(str_at(word, 0)) && IS_LISTED(word, conjunction));
}

static void add_name(Arena *arena, StrList *names, Str name) {
    if (names->count > FIELD_MAX_VALUES)
        return;
    name = label_trim(name);
    if (str_starts(name, STR("- ")) ||
        (names->count && is_conjunction(str_slice(name, 0, str_until(name, " ")))))
        name = str_trim(str_from(name, str_until(name, " ")));
    if (str_at(name, 0) == '`' && str_find_char(str_from(name, 1), '`') == name.len - 2)
        name = str_trim_set(name, "`");
    if (name.len)
        PUSH(arena, names, name);
}

/* `@ana @raj`, but not `@ana (lead)`. */
static bool is_only_handles(Str text) {
    while (text.len) {
        Str word = str_cut(&text, ' ');
        if (word.len && (str_at(word, 0) != '@' || word.len == 1) && !is_conjunction(word))
            return false;
    }
    return true;
}

static void add_names(Arena *arena, StrList *names, Str text, Parting parting) {
    if (parting == PARTED_BY_COMMAS && !is_only_handles(text)) {
        add_name(arena, names, text);
        return;
    }
    while (text.len) {
        Str word = str_cut(&text, ' ');
        if (!is_conjunction(word))
            add_name(arena, names, word);
    }
}

StrList names_in(Arena *arena, const Statement *statement, Parting parting) {
    StrList names = {0};
    if (statement_is_blank(statement))
        return names;
    EACH (const Item, item, statement->items) {
        Str text = statement->items.count == 1 ? without_brackets(item->text) : item->text;
        if (statement->shape == SHAPE_LIST) { /* A list has been split by its author. */
            add_name(arena, &names, text);
            continue;
        }
        size_t depth = 0;
        size_t start = 0;
        bool quoted = false;
        /* With semicolons, a comma may be inside a name: `Ruiz, Ana; Smith, Tom`. */
        char separator =
            str_contains(str_slice(text, 0, str_until(text, "([")), STR("; ")) ? ';' : ',';
        for (size_t at = 0; at < text.len && names.count <= FIELD_MAX_VALUES; at++) {
            depth += is_one_of(text.data[at], "([{<");
            depth -= depth && is_one_of(text.data[at], ")]}>");
            quoted ^= text.data[at] == '"';
            if (text.data[at] == separator && depth == 0 && !quoted) {
                add_names(arena, &names, str_slice(text, start, at), parting);
                start = at + 1;
            }
        }
        add_names(arena, &names, str_from(text, start), parting);
    }
    return names;
}

static Str folded_names(Arena *arena, StrList names) {
    StrList folded = {0};
    EACH (const Str, name, names)
        PUSH(arena, &folded, str_map(arena, *name, to_lower));
    str_list_sort_unique(&folded);
    return str_join(arena, folded, "\n");
}

bool names_agree(Arena *arena, StrList a, StrList b) {
    return a.count <= FIELD_MAX_VALUES && b.count <= FIELD_MAX_VALUES &&
           str_equal(folded_names(arena, a), folded_names(arena, b));
}

static bool names_anywhere(const Record *record, Key key) {
    return record_statement(record, key, IN_FRONTMATTER) || record_statement(record, key, IN_BODY);
}

Key people_role(const Record *record, Key key) {
    if (key == KEY_DECIDERS || key == KEY_APPROVERS)
        return KEY_DECISION_MAKERS;
    /* Outside a DACI set, contributors are something else. */
    bool is_daci = key == KEY_CONTRIBUTORS &&
                   (names_anywhere(record, KEY_DRIVER) || names_anywhere(record, KEY_APPROVERS));
    return is_daci ? KEY_CONSULTED : key;
}

Truth truth_of(const Statement *statement) {
    Str text = statement->shape == SHAPE_SCALAR ? str_trim(statement_text(statement)) : (Str){0};
    if (str_among(text, "true|yes|y|on|1"))
        return TRUTH_TRUE;
    return str_among(text, "false|no|n|off|0") ? TRUTH_FALSE : TRUTH_UNKNOWN;
}
