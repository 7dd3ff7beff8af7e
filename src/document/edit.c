#include "document/edit.h"

#include "base/lines.h"
#include "document/frontmatter.h"
#include "document/requote.h"
#include "document/splicer.h"

static bool holds_comment(const Document *document, const Field *field, Span span) {
    size_t item = 0;
    return frontmatter_find_comment(document->text, span, field, &item) != NOT_FOUND;
}

/* A nested block that ends in an empty value ends at no known offset. */
static bool has_known_end(const Field *field) {
    return field->items.count && LAST(field->items).span.end > LAST(field->items).span.start;
}

/* Without the field, the lines below it would join the value above: a block scalar takes in
 * indented comments, and with `|+` blank lines too; a line with a tab becomes wrong indentation. */
static bool holds_lines_apart(const Document *document, const Field *field) {
    Str text = document->text;
    size_t below = line_end(text, field->value.end);
    Str gap = str_slice(text, below, line_start(text, yaml_next_token(text, below)));
    if (has_tab_indentation(gap))
        return true;
    const Field *above = field > document->fields.items ? field - 1 : NULL;
    if (!above || !above->items.count || LAST(above->items).style != STYLE_BLOCK)
        return false;
    Str header = str_slice(text, above->key_span.end, LAST(above->items).span.start);
    return str_contains(gap, STR("\n ")) ||
           (str_has_any(header, "+") && lines_count_breaks(gap) > 1);
}

static bool is_possible_in_body(const Document *document, const Edit *edit) {
    if (edit->kind == EDIT_REMOVE_FIELD)
        return !edit->field->layout->pinned && !edit->field->layout->has_more;
    return edit->kind == EDIT_REPLACE_WORDS &&
           str_contains(str_span(document->text, edit->field->items.items[edit->item].span),
                        edit->old_words);
}

bool edit_is_possible(const Document *document, const Edit *edit) {
    const Field *field = edit->field;
    if (document_is_broken(document) || edit->kind == EDIT_QUOTE_VALUES)
        return document_is_broken(document) && edit->kind == EDIT_QUOTE_VALUES;
    if (!field)
        return !document->closed;
    if (field_in_body(field))
        return is_possible_in_body(document, edit);
    if (edit->kind == EDIT_RENAME_KEY)
        return str_contains(str_span(document->text, field->key_span), field->key) &&
               str_at(document->text, field->key_span.start - 1) != '*';
    if (field->locked)
        return false;
    if (edit->kind == EDIT_REMOVE_FIELD && document->braces.end)
        return !holds_comment(document, field, field_extent(field));
    if (edit->kind == EDIT_REMOVE_FIELD)
        return (field->shape <= SHAPE_LIST || field->flow || has_known_end(field)) &&
               !holds_lines_apart(document, field);
    bool overwrites = edit->kind == EDIT_SET_VALUE || (edit->replaces && field->shape > SHAPE_LIST);
    if (overwrites && field->flow)
        return !holds_comment(document, field, field->value);
    return field->shape <= SHAPE_LIST;
}

static bool quotes_values(EditList edits) {
    return edits.count && edits.items[0].kind == EDIT_QUOTE_VALUES;
}

bool edit_splices(Arena *arena, const Document *document, EditList edits, SpliceList *splices) {
    if (quotes_values(edits))
        return requote(arena, document, splices);
    Splicer splicer = {arena, document, document->text, document_line_break(document), {0}};
    char body_starts = splice_body(&splicer, edits);
    splice_frontmatter(&splicer, key_plans_make(arena, document, edits), body_starts);
    *splices = splicer.splices;
    return splices_sort(arena, splices);
}

static bool next_item_is(const Field *field, size_t *index, Str text) {
    return *index < field->items.count && str_equal(field->items.items[(*index)++].text, text);
}

static bool matches_plan(const KeyPlan *plan, const Field *result) {
    const Field *old = plan->field;
    if (!str_equal(result->key, plan->key))
        return false;
    if (plan->touched ? result->shape > SHAPE_LIST : result->shape != old->shape)
        return false;
    size_t index = 0;
    for (size_t i = 0; !plan->overwritten && i < old->items.count; i++) {
        ItemPlan change = plan->touched ? plan->items[i] : (ItemPlan){0};
        if (!change.removed &&
            !next_item_is(result, &index, change.changed ? change.text : old->items.items[i].text))
            return false;
    }
    EACH (const Str, text, plan->added)
        if (!next_item_is(result, &index, *text))
            return false;
    return index == result->items.count;
}

bool edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after) {
    if (document_is_broken(after) || quotes_values(edits))
        return !document_is_broken(after);
    KeyPlanList plans = key_plans_make(scratch, before, edits);
    size_t index = 0;
    EACH (const KeyPlan, plan, plans) {
        if (plan->removed)
            continue;
        if (index == after->fields.count || field_in_body(&after->fields.items[index]) ||
            !matches_plan(plan, &after->fields.items[index++]))
            return false;
    }
    return index == after->fields.count || field_in_body(&after->fields.items[index]);
}
