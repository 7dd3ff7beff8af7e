#include "yaml/edit.h"

#include "base/lines.h"
#include "base/map.h"
#include "base/pattern.h"

#define HOLDS_A_COMMENT "a comment stands between its brackets"
#define IS_NESTED "YAML reads the value as nested; write it in quotes, or as a plain list"

static bool holds_comment(Str text, const YamlEntry *entry, Span span) {
    size_t item = 0;
    return frontmatter_find_comment(text, span, entry, &item) != NOT_FOUND;
}

/* A nested block that ends in an empty value ends at no known offset. */
static bool has_known_end(const YamlEntry *entry) {
    return entry->items.count && LAST(entry->items).span.end > LAST(entry->items).span.start;
}

/* Without the entry, the lines below it would join the value above: a block scalar takes in
 * indented comments, and with `|+` blank lines too; a line with a tab becomes wrong indentation. */
static bool holds_lines_apart(Str text, const Frontmatter *frontmatter, const YamlEntry *entry) {
    size_t below = line_end(text, entry->value.end);
    Str gap = str_slice(text, below, line_start(text, yaml_next_token(text, below)));
    if (yaml_has_tab_indentation(gap))
        return true;
    const YamlEntry *above = entry > frontmatter->entries.items ? entry - 1 : NULL;
    if (!above || !above->items.count || LAST(above->items).style != STYLE_BLOCK)
        return false;
    Str header = str_slice(text, above->key_span.end, LAST(above->items).span.start);
    return str_contains(gap, STR("\n ")) ||
           (str_has_any(header, "+") && lines_count_breaks(gap) > 1);
}

static const char *removal_obstacle(Str text, const Frontmatter *frontmatter,
                                    const YamlEntry *entry) {
    if (frontmatter->is_below_comment && entry == frontmatter->entries.items)
        return "below a comment, only the first key shows that the block is frontmatter";
    if (frontmatter->braces.end)
        return holds_comment(text, entry, entry_extent(entry)) ? HOLDS_A_COMMENT : NULL;
    if (!shape_is_flat(entry->shape) && !entry->flow && !has_known_end(entry))
        return IS_NESTED;
    return holds_lines_apart(text, frontmatter, entry)
               ? "the lines below it would become part of the value above"
               : NULL;
}

static bool takes_a_mapping(Str text, const YamlEntry *entry) {
    if (entry->items.count == 0)
        return entry->shape == SHAPE_EMPTY || entry->shape == SHAPE_LIST;
    size_t start = yaml_next_token(text, str_skip(text, entry->key_span.end, is_blank) + 1);
    return entry->shape == SHAPE_MAPPING && is_one_of(str_at(text, start), "-[") &&
           has_known_end(entry);
}

const char *yaml_edit_obstacle(Str text, const Frontmatter *frontmatter, const YamlEdit *edit) {
    const YamlEntry *entry = edit->entry;
    if (!entry)
        return frontmatter->closed ? "with `<<`, an anchor or a tag, a new key could hide another"
                                   : NULL;
    if (edit->kind == YAML_RENAME_KEY) {
        Span lead = {line_start(text, entry->key_span.start), entry->key_span.start};
        bool is_plain = str_contains(str_span(text, entry->key_span), entry->key) &&
                        str_at(text, entry->key_span.start - 1) != '*' &&
                        !str_has_any(str_span(text, lead), "&");
        return is_plain ? NULL : "the key is an alias, has an anchor, or is written with escapes";
    }
    if (entry->locked)
        return "a block scalar, anchor, alias, tag or tab is in the way";
    if (edit->kind == YAML_REMOVE_KEY)
        return removal_obstacle(text, frontmatter, entry);
    if (edit->manner.type == VALUE_MAPPING)
        return takes_a_mapping(text, entry) ? NULL : "its value is no list of mappings";
    bool overwrites =
        edit->kind == YAML_SET_VALUE || (edit->manner.replaces && !shape_is_flat(entry->shape));
    if (overwrites && entry->flow)
        return holds_comment(text, entry, entry->value) ? HOLDS_A_COMMENT : NULL;
    return shape_is_flat(entry->shape) ? NULL : IS_NESTED;
}

static KeyPlan *plan_for(Arena *arena, KeyPlanList *plans, const Frontmatter *frontmatter,
                         const YamlEdit *edit) {
    if (edit->entry)
        return &plans->items[edit->entry - frontmatter->entries.items];
    for (size_t i = plans->count; i > 0 && !plans->items[i - 1].entry; i--)
        if (str_is(plans->items[i - 1].key, edit->key))
            return &plans->items[i - 1];
    PUSH(arena, plans, (KeyPlan){.key = str_of(edit->key), .overwritten = true});
    return &LAST(*plans);
}

static void note_value_edit(Arena *arena, KeyPlan *plan, const YamlEdit *edit) {
    if (!plan->touched && plan->entry)
        plan->items = NEW_ARRAY(arena, ItemPlan, plan->entry->items.count);
    plan->touched = true;
    plan->type = edit->manner.type;
    plan->as_list |= edit->manner.as_list || edit->kind == YAML_MAKE_LIST;
    plan->in_order |= edit->manner.in_order;
    plan->comment = edit->comment.len ? edit->comment : plan->comment;
    if (edit->kind == YAML_SET_VALUE || edit->kind == YAML_ADD_ITEM) {
        const YamlEntry *entry = plan->entry;
        plan->overwritten |= edit->kind == YAML_SET_VALUE ||
                             (entry && entry->shape == SHAPE_EMPTY) ||
                             (entry && edit->manner.replaces && entry->shape != SHAPE_LIST);
        PUSH(arena, &plan->added, edit->text);
    } else if (edit->kind != YAML_MAKE_LIST && plan->items) {
        plan->items[edit->item] = (ItemPlan){.text = edit->text,
                                             .changed = edit->kind == YAML_SET_ITEM,
                                             .removed = edit->kind == YAML_REMOVE_ITEM};
    }
}

static void tidy_additions(Arena *arena, KeyPlan *plan) {
    if (!plan->in_order)
        str_list_sort_natural(plan->added);
    Map seen = {.arena = arena};
    size_t kept = 0;
    EACH (const Str, text, plan->added)
        if (plan->added.count == 1 || map_add(&seen, *text))
            plan->added.items[kept++] = *text;
    plan->added.count = kept;
}

/* In a list such as `[none]`, the first addition takes the place of the one item. */
static void replace_placeholder(KeyPlan *plan) {
    plan->items[0] = (ItemPlan){.text = plan->added.items[0], .changed = true};
    plan->added = (StrList){plan->added.items + 1, plan->added.count - 1};
}

KeyPlanList key_plans_make(Arena *arena, const Frontmatter *frontmatter, YamlEditList edits) {
    KeyPlanList plans = {0};
    EACH (const YamlEntry, entry, frontmatter->entries)
        PUSH(arena, &plans, (KeyPlan){.entry = entry, .key = entry->key});
    EACH (const YamlEdit, edit, edits) {
        KeyPlan *plan = plan_for(arena, &plans, frontmatter, edit);
        if (edit->kind == YAML_RENAME_KEY)
            plan->key = str_of(edit->key);
        else if (edit->kind == YAML_REMOVE_KEY)
            plan->removed = true;
        else
            note_value_edit(arena, plan, edit);
    }
    EACH (KeyPlan, plan, plans)
        tidy_additions(arena, plan);
    EACH (const YamlEdit, edit, edits) {
        if (!edit->manner.replaces || !edit->entry || edit->entry->items.count != 1)
            continue;
        KeyPlan *plan = plan_for(arena, &plans, frontmatter, edit);
        if (!plan->overwritten && !plan->items[0].changed)
            replace_placeholder(plan);
    }
    return plans;
}

static bool next_item_is(const YamlEntry *entry, size_t *index, Str text) {
    return *index < entry->items.count && str_equal(entry->items.items[(*index)++].text, text);
}

static bool next_pairs_are(const YamlEntry *entry, size_t *index, Str mapping) {
    for (Str words = str_trim_set(mapping, "{}"); words.len;)
        if (!next_item_is(entry, index, str_trim_end(str_cut(&words, ' '), ":,")))
            return false;
    return true;
}

static bool matches_plan(const KeyPlan *plan, const YamlEntry *result) {
    const YamlEntry *old = plan->entry;
    if (!str_equal(result->key, plan->key))
        return false;
    bool is_flat = plan->type != VALUE_MAPPING;
    if (plan->touched ? shape_is_flat(result->shape) != is_flat : result->shape != old->shape)
        return false;
    size_t index = 0;
    for (size_t i = 0; !plan->overwritten && i < old->items.count; i++) {
        ItemPlan change = plan->touched ? plan->items[i] : (ItemPlan){0};
        if (!change.removed &&
            !next_item_is(result, &index, change.changed ? change.text : old->items.items[i].text))
            return false;
    }
    EACH (const Str, text, plan->added)
        if (!(is_flat ? next_item_is : next_pairs_are)(result, &index, *text))
            return false;
    return index == result->items.count;
}

bool yaml_verify(Arena *scratch, const Frontmatter *before, YamlEditList edits,
                 const Frontmatter *after) {
    KeyPlanList plans = key_plans_make(scratch, before, edits);
    size_t index = 0;
    EACH (const KeyPlan, plan, plans)
        if (!plan->removed &&
            (index == after->entries.count || !matches_plan(plan, &after->entries.items[index++])))
            return false;
    return index == after->entries.count;
}

/* YAML reserves the first character. Where that may as well open a quotation, a list, a block, an
 * alias or a tag, the rest has to show that it is text: `"Fire" now`, `[WIP] Kiln`, `**Bold**`. */
static bool starts_badly(Str value) {
    static Pattern text = {
        .source = "^(?:[@`%,\\]}]|[-?:](?:\\h|$)|[|>](?![-+\\d]*$)|"
                  "[*&](?![\\w-]+(?:\\h|$))|\\*\\S+\\h|![\\[\\h]|"
                  "\"(?:[^\"\\\\]|\\\\.)*+\"\\h*[^\\h:,]|'(?:[^']|'')*+'\\h*[^\\h:,])"};
    static Pattern bracketed = {.source = "^([[{](?:[^][{}\"']|(?1))*+[]}])\\h*[^]\\h,}]"};
    return pattern_find(&text, value, NULL) || pattern_find(&bracketed, value, NULL);
}

/* The unquoted value on the line that YAML cannot read as it stands; else an empty slice. */
static Str unreadable_value(Str line) {
    size_t start = str_skip_set(line, 0, " ");
    bool is_item = str_starts(str_from(line, start), STR("- "));
    Str value = str_trim(str_from(line, is_item ? start + 1 : start));
    size_t colon = str_find(value, STR(": "));
    if (!is_item || str_at(value, 0) == '-' || !starts_badly(value)) {
        if (colon == NOT_FOUND || is_one_of(str_at(value, 0), "#[{"))
            return (Str){0};
        value = str_trim(str_from(value, colon + 1));
    }
    size_t comment = str_find(value, STR(" #"));
    /* In `Fix: see #12` the author may have meant text, while YAML sees a comment. */
    if (comment != NOT_FOUND && !is_one_of(str_at(value, comment + 2), " \t"))
        return (Str){0};
    value = str_trim(str_slice(value, 0, comment));
    if (starts_badly(value))
        return value;
    bool holds_a_colon = str_contains(value, STR(": ")) || str_last(value) == ':';
    return holds_a_colon && !is_one_of(str_at(value, 0), "\"'[{|>&*!#") ? value : (Str){0};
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
