#include "yaml/key_plan.h"

#include "base/map.h"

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
