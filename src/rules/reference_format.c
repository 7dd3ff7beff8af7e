#include "rules/check.h"

/* It leads to its record as it stands, and the others have no habit that it could break: it is a
 * path, or all the few that name a record do it so. A lone bare number is no choice, and is read in
 * several ways by YAML.
 */
static bool is_as_good_as_any(const Check *check, const Record *record, const Relation *relation) {
    const Reference *reference = &relation->reference;
    bool is_quoted = relation->statement->items.items[relation->item].style != STYLE_PLAIN;
    Way way = way_of_reference(reference);
    Usual usual = usual_with(check->snapshot, record, PRACTICE_KEY_REFERENCES);
    return snapshot_has_own_ways(check->snapshot) &&
           !habit_of(check->snapshot, record, PRACTICE_SUPERSESSION_REFERENCES).way &&
           (str_has_any(reference->text, "/") ||
            (way == usual.way && usual.share.yes == usual.share.all &&
             (way != WAY_NUMBER || is_quoted || usual.share.all > 1)));
}

/* `relations` are those of one item, and `named` the records that the items above it name.
 * Returns whether the item is to be rewritten. */
static bool check_item(Check *check, const Record *record, Relations relations, Map *named,
                       bool as_list) {
    EACH (const Relation, relation, relations)
        if (!reference_is_plain(&relation->reference))
            return false;
    StrList written = {0};
    EACH (const Relation, relation, relations)
        if (map_add(named, relation->reference.target->path))
            PUSH(check->arena, &written,
                 reference_to(check_editor(check), record,
                              check_record_of(check, relation->reference.target)));
    const Relation *first = relations.items;
    Spot spot = at_item(first->statement, first->item);
    Edit edit = {.kind = EDIT_REMOVE_ITEM, .statement = first->statement, .item = first->item};
    if (written.count == 0) {
        Diagnostic *diagnostic =
            check_report(check, record, spot, "`%s` is in the list already; remove it",
                         excerpt(check, spot.value));
        /* The same text twice breaks no tool. */
        diagnostic->is_hint = relation_is_in_style(check_editor(check), record, first);
        check_propose(check, diagnostic, record, edit);
        return true;
    }
    if (str_equal(first->reference.text, spot.value) &&
        (relation_is_in_style(check_editor(check), record, first) ||
         is_as_good_as_any(check, record, first)))
        return false;

    Diagnostic *diagnostic = check_report(
        check, record, spot,
        written.count > 1 ? "write `%s` as a list: `[%s]`" : "write `%s` as `%s`",
        excerpt(check, spot.value), excerpt(check, str_join(check->arena, written, ", ")));
    diagnostic->replaced = (ReplacedWords){first->statement->label, .is_reference_style = true};
    EACH (const Str, text, written) {
        edit.kind = text == written.items ? EDIT_SET_ITEM : EDIT_ADD_ITEM;
        edit.manner =
            (Manner){reference_type(check_editor(check), record, *text), as_list, .in_order = true};
        edit.text = *text;
        check_propose(check, diagnostic, record, edit);
    }
    return true;
}

static void check_record(Check *check, const Record *record) {
    Map named = {0};
    for (Relations rest = record->relations; rest.count;) {
        Relations relations = relations_take_item(&rest);
        const Relation *relation = relations.items;
        if (relation->origin != ORIGIN_KEY ||
            !settings_key_is_strict(check->settings, relation->key))
            continue;
        if (relation == record->relations.items || relation[-1].statement != relation->statement)
            named = (Map){.arena = check->arena};
        bool needs_list = settings_key_is_list(check->settings, relation->key) &&
                          relation->statement->shape == SHAPE_SCALAR;
        if (check_item(check, record, relations, &named, needs_list) || !needs_list)
            continue;
        Diagnostic *diagnostic = check_report(
            check, record, at_value(relation->statement), "`%s` is always a list; write `[%s]`",
            key_name(relation->key), excerpt(check, statement_text(relation->statement)));
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_MAKE_LIST, .statement = relation->statement});
    }
}

const Rule rule_reference_format = {
    .name = "reference-format",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "A reference in another style, one that is repeated, or a scalar where a list is due",
    .why = "Linters match IDs as text, so `0010`, a file name or two IDs in one string is a broken "
           "link to them. Only the supersession keys, and those under `strict-references`, are "
           "checked. With no settings, the style that is the collection's habit is the right one; "
           "where three or more records have no such habit, a path stands, and so does a style "
           "that all of them share.",
    .fix = "Writes the ID, or what the habit or `reference-style` asks for; or the relative path "
           "where that "
           "would name another record. Of two references to one record it keeps the first. One "
           "with a qualifier, a date or a link title is never rewritten.",
    .example = "-supersedes: 0010 and 0011-queue.md\n"
               "+supersedes: [ADR-0010, ADR-0011]\n",
};
