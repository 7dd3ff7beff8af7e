/* Turns the plan for each key into the smallest splices, in the file's own style. */
#include "base/lines.h"
#include "document/frontmatter.h"
#include "document/splicer.h"

static bool in_braces(const Splicer *splicer) {
    return splicer->document->braces.end > 0;
}

static Str key_indent(const Splicer *splicer) {
    const Document *document = splicer->document;
    if (!document->fields.count || field_in_body(&document->fields.items[0]))
        return (Str){0};
    size_t start = line_start(splicer->text, document->fields.items[0].key_span.start);
    return str_slice(splicer->text, start, str_skip_set(splicer->text, start, " "));
}

static Str write_item(const Splicer *splicer, const KeyPlan *plan, Str text, ScalarStyle style,
                      bool in_flow) {
    bool is_bare =
        plan->type == VALUE_BOOLEAN || (plan->type == VALUE_DATE && style == STYLE_PLAIN);
    return is_bare ? text
                   : scalar_write(splicer->arena, text, style, in_flow || in_braces(splicer));
}

static StrList write_added(const Splicer *splicer, const KeyPlan *plan, ScalarStyle style,
                           bool in_flow) {
    StrList written = {0};
    EACH (const Str, text, plan->added)
        PUSH(splicer->arena, &written, write_item(splicer, plan, *text, style, in_flow));
    return written;
}

static Str flow_list(const Splicer *splicer, StrList written) {
    Str joined = str_join(splicer->arena, written, ", ");
    return str_format(splicer->arena, "[%.*s]", FMT(joined));
}

static Str write_value(const Splicer *splicer, const KeyPlan *plan, ScalarStyle style) {
    if (plan->as_list || plan->added.count != 1)
        return flow_list(splicer, write_added(splicer, plan, style, true));
    return write_item(splicer, plan, plan->added.items[0], style, false);
}

/* Comments stay as whole lines at the keys' indentation: any deeper, and a block scalar above
 * would take them in. */
static void remove_lines(Splicer *splicer, const Field *field, Span span, Str indent,
                         size_t *item) {
    Str text = splicer->text;
    for (size_t at = line_start(text, span.start); at <= span.end; at = line_next(text, at)) {
        size_t comment =
            frontmatter_find_comment(text, (Span){at, line_end(text, at)}, field, item);
        if (comment == NOT_FOUND)
            splice(splicer, at, line_next(text, at), (Str){0});
        else if (!str_equal(str_slice(text, at, comment), indent))
            splice(splicer, at, comment, indent);
    }
}

static void fill_empty_value(Splicer *splicer, size_t at, Str value) {
    if (str_at(splicer->text, at) == ' ' && line_ends_at(splicer->text, at))
        splice(splicer, at + 1, at + 1, value);
    else
        splice(splicer, at, at, str_format(splicer->arena, " %.*s", FMT(value)));
}

static void overwrite_value(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    Str value = write_value(
        splicer, plan, field->shape == SHAPE_SCALAR ? field->items.items[0].style : STYLE_PLAIN);
    if (field->flow && splicer->text.data[field->value.start - 1] == ':') /* {a:[b]} */
        value = str_format(splicer->arena, " %.*s", FMT(value));
    if (field->shape == SHAPE_SCALAR || field->flow) {
        splice(splicer, field->value.start, field->value.end, value);
        return;
    }
    fill_empty_value(splicer, str_skip(splicer->text, field->key_span.end, is_blank) + 1, value);
    size_t item = 0;
    if (field->shape != SHAPE_EMPTY)
        remove_lines(splicer, field, field->value, key_indent(splicer), &item);
}

static void grow_scalar(Splicer *splicer, const KeyPlan *plan) {
    const Item *item = &plan->field->items.items[0];
    const ItemPlan *change = &plan->items[0];
    Str source = str_span(splicer->text, item->span);
    if (change->changed)
        source = write_item(splicer, plan, change->text, item->style, true);
    else if (item->style == STYLE_PLAIN &&
             (scalar_breaks_flow(source) || str_has_any(source, "\n")))
        source = scalar_write(splicer->arena, item->text, STYLE_DOUBLE, true);
    StrList written = {0};
    if (!change->removed)
        PUSH(splicer->arena, &written, source);
    StrList added = write_added(splicer, plan, item->style, true);
    EACH (const Str, text, added)
        PUSH(splicer->arena, &written, *text);
    splice(splicer, item->span.start, item->span.end, flow_list(splicer, written));
}

static void change_items(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    for (size_t i = 0; i < field->items.count; i++) {
        const Item *item = &field->items.items[i];
        if (!plan->items[i].changed)
            continue;
        Str written = write_item(splicer, plan, plan->items[i].text, item->style, field->flow);
        if (item->span.start == item->span.end)
            fill_empty_value(splicer, item->span.start, written);
        else
            splice(splicer, item->span.start, item->span.end, written);
    }
}

static void edit_flow_list(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    FlowEntryList entries = {0};
    for (size_t i = 0; i < field->items.count; i++)
        PUSH(splicer->arena, &entries,
             (FlowEntry){field->items.items[i].span, plan->items[i].removed});
    ScalarStyle style = field->items.count ? LAST(field->items).style : STYLE_PLAIN;
    splice_flow(splicer, field->value, entries, write_added(splicer, plan, style, true));
}

/* What stands before an item on its line: the indentation and the dash. */
static Str item_lead(const Splicer *splicer, const Item *item) {
    return str_slice(splicer->text, line_start(splicer->text, item->span.start), item->span.start);
}

static void edit_block_list(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    size_t cursor = 0;
    for (size_t i = 0; i < field->items.count; i++) {
        if (!plan->items[i].removed)
            continue;
        Str lead = item_lead(splicer, &field->items.items[i]);
        remove_lines(splicer, field, field->items.items[i].span,
                     str_slice(lead, 0, str_skip(lead, 0, is_blank)), &cursor);
    }
    const Item *last = &LAST(field->items);
    Str lead = item_lead(splicer, last);
    size_t end = line_next(splicer->text, last->span.end);
    StrList added = write_added(splicer, plan, last->style, false);
    EACH (const Str, text, added)
        splice(splicer, end, end,
               str_format(splicer->arena, "%.*s%s%.*s%.*s", FMT(lead),
                          is_blank(str_last(lead)) ? "" : " ", FMT(*text),
                          FMT(splicer->line_break)));
}

static void edit_value(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    if (plan->overwritten) {
        overwrite_value(splicer, plan);
    } else if (field->shape == SHAPE_SCALAR &&
               (plan->as_list || plan->added.count || plan->items[0].removed)) {
        grow_scalar(splicer, plan);
    } else {
        change_items(splicer, plan);
        if (field->shape == SHAPE_LIST)
            (field->flow ? edit_flow_list : edit_block_list)(splicer, plan);
    }
}

static void edit_field(Splicer *splicer, const KeyPlan *plan) {
    const Field *field = plan->field;
    if (plan->removed) {
        size_t item = 0;
        if (!in_braces(splicer))
            remove_lines(splicer, field, field_extent(field), key_indent(splicer), &item);
        return;
    }
    if (!str_equal(plan->key, field->key)) {
        size_t quote = is_one_of(splicer->text.data[field->key_span.start], "'\"") ? 1 : 0;
        splice(splicer, field->key_span.start + quote, field->key_span.end - quote, plan->key);
    }
    if (plan->touched)
        edit_value(splicer, plan);
}

static void add_block(Splicer *splicer, Str lines, char body_starts) {
    Str eol = splicer->line_break;
    bool ends_the_file = body_starts == '\0' && str_last(splicer->text) != '\n';
    bool needs_gap = body_starts != '\0' && !is_one_of(body_starts, "\r\n");
    size_t top = splicer->document->body_start;
    splice(splicer, top, top,
           str_format(splicer->arena, "---%.*s%.*s---%.*s%.*s", FMT(eol), FMT(lines),
                      FMT(ends_the_file ? (Str){0} : eol), FMT(needs_gap ? eol : (Str){0})));
}

void splice_frontmatter(Splicer *splicer, KeyPlanList plans, char body_starts) {
    const Document *document = splicer->document;
    Arena *arena = splicer->arena;
    FlowEntryList pairs = {0};
    StrList new_pairs = {0};
    Buf lines = {.arena = arena};
    EACH (const KeyPlan, plan, plans) {
        if (plan->field) {
            edit_field(splicer, plan);
            PUSH(arena, &pairs, (FlowEntry){field_extent(plan->field), plan->removed});
            continue;
        }
        Str value = write_value(splicer, plan, STYLE_PLAIN);
        Str line = str_format(arena, "%.*s: %.*s", FMT(plan->key), FMT(value));
        if (in_braces(splicer)) {
            PUSH(arena, &new_pairs, line);
            line = (Str){0};
        }
        if (plan->comment.len)
            line = str_trim(str_format(arena, "%.*s # %.*s", FMT(line), FMT(plan->comment)));
        if (line.len)
            buf_format(&lines, "%.*s%.*s%.*s", FMT(key_indent(splicer)), FMT(line),
                       FMT(splicer->line_break));
    }
    if (in_braces(splicer))
        splice_flow(splicer, document->braces, pairs, new_pairs);
    if (lines.len && document->has_frontmatter)
        splice(splicer, document->yaml.end, document->yaml.end, buf_str(&lines));
    else if (lines.len)
        add_block(splicer, buf_str(&lines), body_starts);
}
