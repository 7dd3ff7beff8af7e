#include "rules/links.h"

/* `links` are those of one item. Returns whether the item is to be rewritten. */
static bool check_item(Check *check, const Record *record, LinkRange links, bool as_list) {
    StrList written = {0};
    EACH (const Link, link, links) {
        if (!reference_is_plain(&link->reference))
            return false;
        PUSH(check->arena, &written,
             reference_to(check, record, check->corpus->records[link->reference.target->index]));
    }
    const Link *first = links.items;
    Spot spot = at_item(first->field, first->item);
    if (written.count == 1 && str_equal(written.items[0], spot.value))
        return false;
    Finding *finding =
        report(check, record, spot,
               written.count > 1 ? "write `%s` as a list: `[%s]`" : "write `%s` as `%s`",
               excerpt(check, spot.value), excerpt(check, str_join(check->arena, written, ", ")));
    EACH (const Str, text, written)
        propose(check, finding, record,
                (Edit){.kind = text == written.items ? EDIT_SET_ITEM : EDIT_ADD_ITEM,
                       .field = first->field,
                       .item = first->item,
                       .text = *text,
                       .as_list = as_list,
                       .in_order = true});
    return true;
}

static void check_record(Check *check, const Record *record) {
    for (LinkRange rest = record_links(record); rest.count;) {
        LinkRange links = links_take_item(&rest);
        const Link *link = links.items;
        if (link->origin != ORIGIN_KEY || !settings_key_is_strict(check->settings, link->key))
            continue;
        bool needs_list =
            settings_key_is_list(check->settings, link->key) && link->field->shape == SHAPE_SCALAR;
        if (check_item(check, record, links, needs_list) || !needs_list)
            continue;
        Finding *finding =
            report(check, record, at_value(link->field), "`%s` is always a list; write `[%s]`",
                   key_name(link->key), excerpt(check, field_text(link->field)));
        propose(check, finding, record, (Edit){.kind = EDIT_MAKE_LIST, .field = link->field});
    }
}

const Rule rule_reference_format = {
    .name = "reference-format",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "A reference that is not written as an ID, or a scalar where a list is due",
    .why = "Linters match IDs as text, so `0010`, a file name or two IDs in one string is a broken "
           "link to them. Only the supersession keys, and those under `strict-references`, are "
           "checked.",
    .fix =
        "Writes the ID, or the relative path where the ID would name another record. A reference "
        "with a qualifier or a date after it is never rewritten.",
    .example = "-supersedes: 0010 and 0011-queue.md\n"
               "+supersedes: [ADR-0010, ADR-0011]\n",
};
