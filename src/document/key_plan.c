#include "document/key_plan.h"

#include "base/map.h"

static KeyPlan *plan_for(Arena *arena, KeyPlanList *plans, const Document *document,
                         const Edit *edit) {
    if (edit->field)
        return &plans->items[edit->field - document->fields.items];
    for (size_t i = plans->count; i > 0 && !plans->items[i - 1].field; i--)
        if (str_is(plans->items[i - 1].key, edit->key))
            return &plans->items[i - 1];
    PUSH(arena, plans, (KeyPlan){.key = str_of(edit->key), .overwritten = true});
    return &LAST(*plans);
}

static void note_value_edit(Arena *arena, KeyPlan *plan, const Edit *edit) {
    if (!plan->touched && plan->field)
        plan->items = NEW_ARRAY(arena, ItemPlan, plan->field->items.count);
    plan->touched = true;
    plan->type = edit->type;
    plan->as_list |= edit->as_list || edit->kind == EDIT_MAKE_LIST;
    plan->in_order |= edit->in_order;
    plan->comment = edit->comment.len ? edit->comment : plan->comment;
    if (edit->kind == EDIT_SET_VALUE || edit->kind == EDIT_ADD_ITEM) {
        const Field *field = plan->field;
        plan->overwritten |= edit->kind == EDIT_SET_VALUE ||
                             (field && field->shape == SHAPE_EMPTY) ||
                             (field && edit->replaces && field->shape != SHAPE_LIST);
        PUSH(arena, &plan->added, edit->text);
    } else if (edit->kind != EDIT_MAKE_LIST && plan->items) {
        plan->items[edit->item] = (ItemPlan){.text = edit->text,
                                             .changed = edit->kind == EDIT_SET_ITEM,
                                             .removed = edit->kind == EDIT_REMOVE_ITEM};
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

KeyPlanList key_plans_make(Arena *arena, const Document *document, EditList edits) {
    KeyPlanList plans = {0};
    EACH (const Field, field, document->fields)
        if (!field_in_body(field))
            PUSH(arena, &plans, (KeyPlan){.field = field, .key = field->key});
    EACH (const Edit, edit, edits) {
        if (edit->kind == EDIT_QUOTE_VALUES || (edit->field && field_in_body(edit->field)))
            continue;
        KeyPlan *plan = plan_for(arena, &plans, document, edit);
        if (edit->kind == EDIT_RENAME_KEY)
            plan->key = str_of(edit->key);
        else if (edit->kind == EDIT_REMOVE_FIELD)
            plan->removed = true;
        else
            note_value_edit(arena, plan, edit);
    }
    EACH (KeyPlan, plan, plans)
        tidy_additions(arena, plan);
    EACH (const Edit, edit, edits) {
        if (!edit->replaces || !edit->field || edit->field->items.count != 1)
            continue;
        KeyPlan *plan = plan_for(arena, &plans, document, edit);
        if (!plan->overwritten && !plan->items[0].changed)
            replace_placeholder(plan);
    }
    return plans;
}
