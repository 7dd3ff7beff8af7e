/* Turns the plan for each key into the smallest splices, in the file's own style. */
#include "base/lines.h"
#include "yaml/key_plan.h"
#include "yaml/splice_flow.h"

typedef struct {
    Splicer *splicer;
    Arena *arena;
    Str text;
    const Frontmatter *frontmatter;
    Str line_break;
} Editor;

static bool in_braces(const Editor *editor) {
    return editor->frontmatter->braces.end > 0;
}

static Str key_indent(const Editor *editor) {
    const Frontmatter *frontmatter = editor->frontmatter;
    if (!frontmatter->entries.count)
        return (Str){0};
    size_t start = line_start(editor->text, frontmatter->entries.items[0].key_span.start);
    return str_slice(editor->text, start, str_skip_set(editor->text, start, " "));
}

static Str write_item(const Editor *editor, const KeyPlan *plan, Str text, ScalarStyle style,
                      bool in_flow) {
    bool is_bare = plan->type == VALUE_BOOLEAN || plan->type == VALUE_MAPPING ||
                   (plan->type == VALUE_DATE && style == STYLE_PLAIN) ||
                   (plan->type == VALUE_NUMBER && style == STYLE_PLAIN &&
                    str_skip(text, 0, is_digit) == text.len);
    return is_bare ? text : scalar_write(editor->arena, text, style, in_flow || in_braces(editor));
}

static StrList write_added(const Editor *editor, const KeyPlan *plan, ScalarStyle style,
                           bool in_flow) {
    StrList written = {0};
    EACH (const Str, text, plan->added)
        PUSH(editor->arena, &written, write_item(editor, plan, *text, style, in_flow));
    return written;
}

static Str flow_list(const Editor *editor, StrList written) {
    Str joined = str_join(editor->arena, written, ", ");
    return CONCAT(editor->arena, STR("["), joined, STR("]"));
}

static Str write_value(const Editor *editor, const KeyPlan *plan, ScalarStyle style) {
    if (plan->as_list || plan->added.count != 1)
        return flow_list(editor, write_added(editor, plan, style, true));
    return write_item(editor, plan, plan->added.items[0], style, false);
}

/* Comments stay as whole lines at the keys' indentation: any deeper, and a block scalar above
 * would take them in. */
static void remove_lines(const Editor *editor, const YamlEntry *entry, Span span, Str indent,
                         size_t *item) {
    Str text = editor->text;
    for (size_t at = line_start(text, span.start); at <= span.end; at = line_next(text, at)) {
        size_t comment =
            frontmatter_find_comment(text, (Span){at, line_end(text, at)}, entry, item);
        if (comment == NOT_FOUND)
            splicer_delete(editor->splicer, at, line_next(text, at));
        else if (!str_equal(str_slice(text, at, comment), indent))
            splicer_replace(editor->splicer, at, comment, indent);
    }
}

static void fill_empty_value(const Editor *editor, size_t at, Str value) {
    if (str_at(editor->text, at) == ' ' && line_ends_at(editor->text, at))
        splicer_insert(editor->splicer, at + 1, value);
    else
        splicer_insert(editor->splicer, at, str_format(editor->arena, " %.*s", FMT(value)));
}

static void overwrite_value(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    Str value = write_value(
        editor, plan, entry->shape == SHAPE_SCALAR ? entry->items.items[0].style : STYLE_PLAIN);
    if (entry->flow && editor->text.data[entry->value.start - 1] == ':') /* {a:[b]} */
        value = str_format(editor->arena, " %.*s", FMT(value));
    if (entry->shape == SHAPE_SCALAR || entry->flow) {
        splicer_replace(editor->splicer, entry->value.start, entry->value.end, value);
        return;
    }
    fill_empty_value(editor, str_skip(editor->text, entry->key_span.end, is_blank) + 1, value);
    size_t item = 0;
    if (entry->shape != SHAPE_EMPTY)
        remove_lines(editor, entry, entry->value, key_indent(editor), &item);
}

static void grow_scalar(const Editor *editor, const KeyPlan *plan) {
    const Item *item = &plan->entry->items.items[0];
    const ItemPlan *change = &plan->items[0];
    Str source = str_span(editor->text, item->span);
    if (change->changed)
        source = write_item(editor, plan, change->text, item->style, true);
    else if (item->style == STYLE_PLAIN &&
             (scalar_breaks_flow(source) || str_has_any(source, "\n")))
        source = scalar_write(editor->arena, item->text, STYLE_DOUBLE, true);
    StrList written = {0};
    if (!change->removed)
        PUSH(editor->arena, &written, source);
    StrList added = write_added(editor, plan, item->style, true);
    EACH (const Str, text, added)
        PUSH(editor->arena, &written, *text);
    splicer_replace(editor->splicer, item->span.start, item->span.end, flow_list(editor, written));
}

static void change_items(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    for (size_t i = 0; i < entry->items.count; i++) {
        const Item *item = &entry->items.items[i];
        if (!plan->items[i].changed)
            continue;
        Str written = write_item(editor, plan, plan->items[i].text, item->style, entry->flow);
        if (item->span.start == item->span.end)
            fill_empty_value(editor, item->span.start, written);
        else
            splicer_replace(editor->splicer, item->span.start, item->span.end, written);
    }
}

static void edit_flow_list(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    FlowEntryList entries = {0};
    for (size_t i = 0; i < entry->items.count; i++)
        PUSH(editor->arena, &entries,
             (FlowEntry){entry->items.items[i].span, plan->items[i].removed});
    ScalarStyle style = entry->items.count ? LAST(entry->items).style : STYLE_PLAIN;
    splice_flow(editor->splicer, entry->value, entries, write_added(editor, plan, style, true));
}

/* What stands before an item on its line: the indentation and the dash. */
static Str item_lead(const Editor *editor, const Item *item) {
    return str_slice(editor->text, line_start(editor->text, item->span.start), item->span.start);
}

static void edit_block_list(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    size_t cursor = 0;
    for (size_t i = 0; i < entry->items.count; i++) {
        if (!plan->items[i].removed)
            continue;
        Str lead = item_lead(editor, &entry->items.items[i]);
        remove_lines(editor, entry, entry->items.items[i].span,
                     str_slice(lead, 0, str_skip(lead, 0, is_blank)), &cursor);
    }
    const Item *last = &LAST(entry->items);
    Str lead = item_lead(editor, last);
    size_t end = line_next(editor->text, last->span.end);
    StrList added = write_added(editor, plan, last->style, false);
    EACH (const Str, text, added)
        splicer_insert(editor->splicer, end,
                       str_format(editor->arena, "%.*s%s%.*s%.*s", FMT(lead),
                                  is_blank(str_last(lead)) ? "" : " ", FMT(*text),
                                  FMT(editor->line_break)));
}

/* A line for each pair. `indent` is that of the dashes. */
static Str mapping_lines(const Editor *editor, const KeyPlan *plan, Str indent) {
    Buf lines = {.arena = editor->arena};
    EACH (const Str, mapping, plan->added) {
        Str lead = STR("- ");
        for (Str pairs = str_trim_set(*mapping, "{}"); pairs.len; lead = STR("  "))
            buf_add(&lines, CONCAT(editor->arena, editor->line_break, indent, lead,
                                   str_trim(str_cut(&pairs, ','))));
    }
    return buf_str(&lines);
}

static void add_mappings(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    Str text = editor->text;
    size_t start = yaml_next_token(text, str_skip(text, entry->key_span.end, is_blank) + 1);
    size_t end = entry->items.count ? LAST(entry->items).span.end : 0;
    if (entry->items.count == 0) {
        overwrite_value(editor, plan);
    } else if (entry->flow) {
        splicer_insert(
            editor->splicer, str_find_last(str_slice(text, 0, entry->value.end), '}') + 1,
            CONCAT(editor->arena, STR(", "), str_join(editor->arena, plan->added, ", ")));
    } else {
        splicer_insert(
            editor->splicer, line_end(text, end),
            mapping_lines(editor, plan, str_slice(text, line_start(text, start), start)));
    }
}

static void edit_value(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    if (plan->type == VALUE_MAPPING) {
        add_mappings(editor, plan);
    } else if (plan->overwritten) {
        overwrite_value(editor, plan);
    } else if (entry->shape == SHAPE_SCALAR &&
               (plan->as_list || plan->added.count || plan->items[0].removed)) {
        grow_scalar(editor, plan);
    } else {
        change_items(editor, plan);
        if (entry->shape == SHAPE_LIST)
            (entry->flow ? edit_flow_list : edit_block_list)(editor, plan);
    }
}

static void edit_entry(const Editor *editor, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    if (plan->removed) {
        size_t item = 0;
        if (!in_braces(editor))
            remove_lines(editor, entry, entry_extent(entry), key_indent(editor), &item);
        return;
    }
    if (!str_equal(plan->key, entry->key)) {
        size_t quote = is_one_of(editor->text.data[entry->key_span.start], "'\"") ? 1 : 0;
        splicer_replace(editor->splicer, entry->key_span.start + quote, entry->key_span.end - quote,
                        plan->key);
    }
    if (plan->touched)
        edit_value(editor, plan);
}

static void add_block(const Editor *editor, Str lines, char body_starts) {
    Str eol = editor->line_break;
    bool ends_the_file = body_starts == '\0' && str_last(editor->text) != '\n';
    bool needs_gap = body_starts != '\0' && !is_one_of(body_starts, "\r\n");
    size_t top = editor->frontmatter->end;
    splicer_insert(editor->splicer, top,
                   str_format(editor->arena, "---%.*s%.*s---%.*s%.*s", FMT(eol), FMT(lines),
                              FMT(ends_the_file ? (Str){0} : eol),
                              FMT(needs_gap ? eol : (Str){0})));
}

void yaml_splice(Splicer *splicer, const Frontmatter *frontmatter, YamlEditList edits,
                 char body_starts) {
    Arena *arena = splicer->arena;
    const Editor *editor =
        &(Editor){splicer, arena, splicer->text, frontmatter, lines_break_of(splicer->text)};
    KeyPlanList plans = key_plans_make(arena, frontmatter, edits);
    FlowEntryList pairs = {0};
    StrList new_pairs = {0};
    Buf lines = {.arena = arena};
    EACH (const KeyPlan, plan, plans) {
        if (plan->entry) {
            edit_entry(editor, plan);
            PUSH(arena, &pairs, (FlowEntry){entry_extent(plan->entry), plan->removed});
            continue;
        }
        Str value = write_value(editor, plan, STYLE_PLAIN);
        Str line = CONCAT(arena, plan->key, STR(": "), value);
        if (plan->type == VALUE_MAPPING && !in_braces(editor))
            line =
                CONCAT(arena, plan->key, STR(":"),
                       mapping_lines(editor, plan, CONCAT(arena, key_indent(editor), STR("  "))));
        if (in_braces(editor)) {
            PUSH(arena, &new_pairs, line);
            line = (Str){0};
        }
        if (plan->comment.len)
            line = str_trim(str_format(arena, "%.*s # %.*s", FMT(line), FMT(plan->comment)));
        if (line.len)
            buf_add(&lines, CONCAT(arena, key_indent(editor), line, editor->line_break));
    }
    if (in_braces(editor))
        splice_flow(editor->splicer, frontmatter->braces, pairs, new_pairs);
    if (lines.len && frontmatter->exists)
        splicer_insert(editor->splicer, frontmatter->yaml.end, buf_str(&lines));
    else if (lines.len)
        add_block(editor, buf_str(&lines), body_starts);
}
