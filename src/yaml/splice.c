/* Turns the plan for each key into the smallest splices, in the file's own style. */
#include "base/lines.h"
#include "yaml/edit.h"

/* An item of a flow list, or a pair of a flow mapping. */
typedef struct {
    Span span;
    bool removed;
} FlowEntry;

typedef VEC(FlowEntry) FlowEntryList;

/* The comma after an entry that ends at `at`, or NOT_FOUND. */
static size_t comma_after(Str text, size_t at) {
    at = yaml_next_token(text, at);
    return str_at(text, at) == ',' ? at : NOT_FOUND;
}

/* Takes the entry and its comma; a line left with nothing goes too, and a comment stays. */
static void remove_entry(Splicer *splicer, Span entry) {
    Str text = splicer->text;
    size_t end = str_skip(text, entry.end, is_blank);
    size_t comma = comma_after(text, entry.end);
    if (comma == end)
        end = str_skip(text, comma + 1, is_blank);
    else if (comma != NOT_FOUND)
        splicer_delete(splicer, comma, comma + 1);
    if (line_begins_at(text, entry.start) && line_ends_at(text, end))
        splicer_delete(splicer, line_start(text, entry.start), line_next(text, end));
    else if (str_at(text, end) == '#' && !is_space(text.data[entry.start - 1]))
        splicer_delete(splicer, entry.start, end - 1); /* A comment needs its space. */
    else
        splicer_delete(splicer, entry.start, end);
}

static void remove_entries(Splicer *splicer, FlowEntryList entries, const FlowEntry *last_kept) {
    Str text = splicer->text;
    const FlowEntry *end = entries.items + entries.count;
    if (last_kept && last_kept + 1 < end) {
        /* At the end of a line of entries, the comma before goes rather than the one after. */
        Span trailing = {last_kept->span.end, end[-1].span.end};
        if (str_find_char(str_span(text, trailing), '\n') == NOT_FOUND) {
            splicer_delete(splicer, trailing.start, trailing.end);
            end = last_kept;
        }
    }
    for (const FlowEntry *entry = entries.items; entry < end; entry++)
        if (entry->removed)
            remove_entry(splicer, entry->span);
}

static void append_lines(Splicer *splicer, const FlowEntry *last, StrList added) {
    Str text = splicer->text;
    Str indent = str_slice(text, line_start(text, last->span.start), last->span.start);
    size_t comma = comma_after(text, last->span.end);
    size_t end = comma == NOT_FOUND ? last->span.end : comma + 1;
    if (comma == NOT_FOUND)
        splicer_insert(splicer, end, STR(","));
    Buf lines = {.arena = splicer->arena};
    EACH (const Str, entry, added)
        buf_format(&lines, "%.*s%.*s%.*s%s", FMT(lines_break_of(splicer->text)), FMT(indent),
                   FMT(*entry), entry != &LAST(added) || comma != NOT_FOUND ? "," : "");
    if (line_ends_at(text, end) || str_at(text, str_skip(text, end, is_blank)) == '#')
        end = line_end(text, end);
    splicer_insert(splicer, end, buf_str(&lines));
}

static void append_entries(Splicer *splicer, Span brackets, FlowEntryList entries,
                           const FlowEntry *last_kept, StrList added) {
    Str text = splicer->text;
    if (!last_kept) {
        splicer_insert(splicer, brackets.start + 1, str_join(splicer->arena, added, ", "));
        return;
    }
    if (last_kept == &LAST(entries) && line_begins_at(text, last_kept->span.start)) {
        append_lines(splicer, last_kept, added);
        return;
    }
    bool is_tight =
        entries.count > 1 && entries.items[1].span.start == entries.items[0].span.end + 1;
    const char *separator = is_tight ? "," : ", ";
    Str joined = str_join(splicer->arena, added, separator);
    splicer_insert(splicer, last_kept->span.end,
                   str_format(splicer->arena, "%s%.*s", separator, FMT(joined)));
}

/* Removes entries from between `[` and `]`, or `{` and `}`, and appends `added`, which is YAML. */
static void splice_flow(Splicer *splicer, Span brackets, FlowEntryList entries, StrList added) {
    const FlowEntry *last_kept = NULL;
    EACH (const FlowEntry, entry, entries)
        last_kept = entry->removed ? last_kept : entry;
    if (entries.count)
        remove_entries(splicer, entries, last_kept);
    if (added.count)
        append_entries(splicer, brackets, entries, last_kept, added);
}

typedef struct {
    Splicer *splicer;
    Arena *arena;
    Str text;
    const Frontmatter *frontmatter;
    Str line_break;
} Block;

static bool in_braces(const Block *block) {
    return block->frontmatter->braces.end > 0;
}

static Str key_indent(const Block *block) {
    const Frontmatter *frontmatter = block->frontmatter;
    if (!frontmatter->entries.count)
        return (Str){0};
    size_t start = line_start(block->text, frontmatter->entries.items[0].key_span.start);
    return str_slice(block->text, start, str_skip_set(block->text, start, " "));
}

static Str write_item(const Block *block, const KeyPlan *plan, Str text, ScalarStyle style,
                      bool in_flow) {
    bool is_bare = plan->type == VALUE_BOOLEAN || plan->type == VALUE_MAPPING ||
                   (plan->type == VALUE_DATE && style == STYLE_PLAIN) ||
                   (plan->type == VALUE_NUMBER && style == STYLE_PLAIN && str_all(text, is_digit));
    return is_bare ? text : scalar_write(block->arena, text, style, in_flow || in_braces(block));
}

static StrList write_added(const Block *block, const KeyPlan *plan, ScalarStyle style,
                           bool in_flow) {
    StrList written = {0};
    EACH (const Str, text, plan->added)
        PUSH(block->arena, &written, write_item(block, plan, *text, style, in_flow));
    return written;
}

static Str flow_list(const Block *block, StrList written) {
    Str joined = str_join(block->arena, written, ", ");
    return CONCAT(block->arena, STR("["), joined, STR("]"));
}

static Str write_value(const Block *block, const KeyPlan *plan, ScalarStyle style) {
    if (plan->as_list || plan->added.count != 1)
        return flow_list(block, write_added(block, plan, style, true));
    return write_item(block, plan, plan->added.items[0], style, false);
}

/* Comments stay as whole lines at the keys' indentation: any deeper, and a block scalar above
 * would take them in. */
static void remove_lines(const Block *block, const YamlEntry *entry, Span span, Str indent,
                         size_t *item) {
    Str text = block->text;
    for (size_t at = line_start(text, span.start); at <= span.end; at = line_next(text, at)) {
        size_t comment =
            frontmatter_find_comment(text, (Span){at, line_end(text, at)}, entry, item);
        if (comment == NOT_FOUND)
            splicer_delete(block->splicer, at, line_next(text, at));
        else if (!str_equal(str_slice(text, at, comment), indent))
            splicer_replace(block->splicer, at, comment, indent);
    }
}

static void fill_empty_value(const Block *block, size_t at, Str value) {
    if (str_at(block->text, at) == ' ' && line_ends_at(block->text, at))
        splicer_insert(block->splicer, at + 1, value);
    else
        splicer_insert(block->splicer, at, str_format(block->arena, " %.*s", FMT(value)));
}

static void overwrite_value(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    Str value = write_value(
        block, plan, entry->shape == SHAPE_SCALAR ? entry->items.items[0].style : STYLE_PLAIN);
    if (entry->flow && block->text.data[entry->value.start - 1] == ':') /* {a:[b]} */
        value = str_format(block->arena, " %.*s", FMT(value));
    if (entry->shape == SHAPE_SCALAR || entry->flow) {
        splicer_replace(block->splicer, entry->value.start, entry->value.end, value);
        return;
    }
    fill_empty_value(block, str_skip(block->text, entry->key_span.end, is_blank) + 1, value);
    size_t item = 0;
    if (entry->shape != SHAPE_EMPTY)
        remove_lines(block, entry, entry->value, key_indent(block), &item);
}

static void grow_scalar(const Block *block, const KeyPlan *plan) {
    const Item *item = &plan->entry->items.items[0];
    const ItemPlan *change = &plan->items[0];
    Str source = str_span(block->text, item->span);
    if (change->changed)
        source = write_item(block, plan, change->text, item->style, true);
    else if (item->style == STYLE_PLAIN &&
             (scalar_breaks_flow(source) || str_has_any(source, "\n")))
        source = scalar_write(block->arena, item->text, STYLE_DOUBLE, true);
    StrList written = {0};
    if (!change->removed)
        PUSH(block->arena, &written, source);
    StrList added = write_added(block, plan, item->style, true);
    EACH (const Str, text, added)
        PUSH(block->arena, &written, *text);
    splicer_replace(block->splicer, item->span.start, item->span.end, flow_list(block, written));
}

static void change_items(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    for (size_t i = 0; i < entry->items.count; i++) {
        const Item *item = &entry->items.items[i];
        if (!plan->items[i].changed)
            continue;
        Str written = write_item(block, plan, plan->items[i].text, item->style, entry->flow);
        if (item->span.start == item->span.end)
            fill_empty_value(block, item->span.start, written);
        else
            splicer_replace(block->splicer, item->span.start, item->span.end, written);
    }
}

static void edit_flow_list(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    FlowEntryList entries = {0};
    for (size_t i = 0; i < entry->items.count; i++)
        PUSH(block->arena, &entries,
             (FlowEntry){entry->items.items[i].span, plan->items[i].removed});
    ScalarStyle style = entry->items.count ? LAST(entry->items).style : STYLE_PLAIN;
    splice_flow(block->splicer, entry->value, entries, write_added(block, plan, style, true));
}

/* What stands before an item on its line: the indentation and the dash. */
static Str item_lead(const Block *block, const Item *item) {
    return str_slice(block->text, line_start(block->text, item->span.start), item->span.start);
}

static void edit_block_list(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    size_t cursor = 0;
    for (size_t i = 0; i < entry->items.count; i++) {
        if (!plan->items[i].removed)
            continue;
        Str lead = item_lead(block, &entry->items.items[i]);
        remove_lines(block, entry, entry->items.items[i].span,
                     str_slice(lead, 0, str_skip(lead, 0, is_blank)), &cursor);
    }
    const Item *last = &LAST(entry->items);
    Str lead = item_lead(block, last);
    size_t end = line_next(block->text, last->span.end);
    StrList added = write_added(block, plan, last->style, false);
    EACH (const Str, text, added)
        splicer_insert(block->splicer, end,
                       str_format(block->arena, "%.*s%s%.*s%.*s", FMT(lead),
                                  is_blank(str_last(lead)) ? "" : " ", FMT(*text),
                                  FMT(block->line_break)));
}

/* A line for each pair. `indent` is that of the dashes. */
static Str mapping_lines(const Block *block, const KeyPlan *plan, Str indent) {
    Buf lines = {.arena = block->arena};
    EACH (const Str, mapping, plan->added) {
        Str lead = STR("- ");
        for (Str pairs = str_trim_set(*mapping, "{}"); pairs.len; lead = STR("  "))
            buf_add(&lines, CONCAT(block->arena, block->line_break, indent, lead,
                                   str_trim(str_cut(&pairs, ','))));
    }
    return buf_str(&lines);
}

static void add_mappings(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    Str text = block->text;
    size_t start = yaml_next_token(text, str_skip(text, entry->key_span.end, is_blank) + 1);
    size_t end = entry->items.count ? LAST(entry->items).span.end : 0;
    if (entry->items.count == 0) {
        overwrite_value(block, plan);
    } else if (entry->flow) {
        splicer_insert(block->splicer, str_find_last(str_slice(text, 0, entry->value.end), '}') + 1,
                       CONCAT(block->arena, STR(", "), str_join(block->arena, plan->added, ", ")));
    } else {
        splicer_insert(block->splicer, line_end(text, end),
                       mapping_lines(block, plan, str_slice(text, line_start(text, start), start)));
    }
}

static void edit_value(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    if (plan->type == VALUE_MAPPING) {
        add_mappings(block, plan);
    } else if (plan->overwritten) {
        overwrite_value(block, plan);
    } else if (entry->shape == SHAPE_SCALAR &&
               (plan->as_list || plan->added.count || plan->items[0].removed)) {
        grow_scalar(block, plan);
    } else {
        change_items(block, plan);
        if (entry->shape == SHAPE_LIST)
            (entry->flow ? edit_flow_list : edit_block_list)(block, plan);
    }
}

static void edit_entry(const Block *block, const KeyPlan *plan) {
    const YamlEntry *entry = plan->entry;
    if (plan->removed) {
        size_t item = 0;
        if (!in_braces(block))
            remove_lines(block, entry, entry_extent(entry), key_indent(block), &item);
        return;
    }
    if (!str_equal(plan->key, entry->key)) {
        size_t quote = is_one_of(block->text.data[entry->key_span.start], "'\"") ? 1 : 0;
        splicer_replace(block->splicer, entry->key_span.start + quote, entry->key_span.end - quote,
                        plan->key);
    }
    if (plan->touched)
        edit_value(block, plan);
}

static void add_block(const Block *block, Str lines, char body_starts) {
    Str eol = block->line_break;
    bool ends_the_file = body_starts == '\0' && str_last(block->text) != '\n';
    bool needs_gap = body_starts != '\0' && !is_one_of(body_starts, "\r\n");
    size_t top = block->frontmatter->end;
    splicer_insert(block->splicer, top,
                   str_format(block->arena, "---%.*s%.*s---%.*s%.*s", FMT(eol), FMT(lines),
                              FMT(ends_the_file ? (Str){0} : eol),
                              FMT(needs_gap ? eol : (Str){0})));
}

void yaml_splice(Splicer *splicer, const Frontmatter *frontmatter, YamlEditList edits,
                 char body_starts) {
    Arena *arena = splicer->arena;
    const Block *block =
        &(Block){splicer, arena, splicer->text, frontmatter, lines_break_of(splicer->text)};
    KeyPlanList plans = key_plans_make(arena, frontmatter, edits);
    FlowEntryList pairs = {0};
    StrList new_pairs = {0};
    Buf lines = {.arena = arena};
    EACH (const KeyPlan, plan, plans) {
        if (plan->entry) {
            edit_entry(block, plan);
            PUSH(arena, &pairs, (FlowEntry){entry_extent(plan->entry), plan->removed});
            continue;
        }
        Str value = write_value(block, plan, STYLE_PLAIN);
        Str line = CONCAT(arena, plan->key, STR(": "), value);
        if (plan->type == VALUE_MAPPING && !in_braces(block))
            line = CONCAT(arena, plan->key, STR(":"),
                          mapping_lines(block, plan, CONCAT(arena, key_indent(block), STR("  "))));
        if (in_braces(block)) {
            PUSH(arena, &new_pairs, line);
            line = (Str){0};
        }
        if (plan->comment.len)
            line = str_trim(str_format(arena, "%.*s # %.*s", FMT(line), FMT(plan->comment)));
        if (line.len)
            buf_add(&lines, CONCAT(arena, key_indent(block), line, block->line_break));
    }
    if (in_braces(block))
        splice_flow(block->splicer, frontmatter->braces, pairs, new_pairs);
    if (lines.len && frontmatter->exists)
        splicer_insert(block->splicer, frontmatter->yaml.end, buf_str(&lines));
    else if (lines.len)
        add_block(block, buf_str(&lines), body_starts);
}
