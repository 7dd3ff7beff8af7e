#include "rules/links.h"

/* Appends the edit that puts the link on its forward side, if it is not there yet.
 * Returns why that cannot be done, or NULL. */
static const char *plan_move(Check *check, const Record *record, const Link *link,
                             OperationList *moves) {
    const char *obstacle = link_obstacle(check, record, link);
    const Edge *edge = graph_edge_of(check->graph, record, link);
    if (obstacle || edge->in_forward_key)
        return obstacle;
    Edit addition = add_reference(check, edge->from, edge->relation, edge->to);
    if (!can_edit(check, edge->from, addition))
        return "names a record that cannot be edited";
    PUSH(check->arena, moves, (Operation){edge->from, addition});
    return NULL;
}

static void propose_all(Check *check, Finding *finding, LinkRange links, OperationList operations) {
    EACH (const Link, link, links)
        if (link->reference.kind == REFERENCE_RESOLVED)
            caused_by(check, finding, check->corpus->records[link->reference.target->index]);
    EACH (const Operation, operation, operations)
        propose(check, finding, operation->record, operation->edit);
}

static void check_inverse_key(Check *check, const Record *record, const Field *field) {
    LinkRange links = record_links_in(record, field);
    OperationList moves = {0};
    OperationList removals = {0};
    Str staying = {0};
    for (LinkRange rest = links; rest.count;) {
        LinkRange item = links_take_item(&rest);
        bool all_moved = true;
        EACH (const Link, link, item) {
            const char *obstacle = plan_move(check, record, link, &moves);
            if (!obstacle && link->reference.remark == REMARK_DATE)
                obstacle = "carries a date";
            if (obstacle && !staying.len)
                staying = str_format(check->arena, "`%s` %s", excerpt(check, link->reference.text),
                                     obstacle);
            all_moved &= !obstacle;
        }
        if (all_moved && field->shape == SHAPE_LIST)
            PUSH(check->arena, &removals,
                 (Operation){record,
                             {.kind = EDIT_REMOVE_ITEM, .field = field, .item = item.items->item}});
    }
    if (field->shape == SHAPE_MAPPING && !field_is_blank(field))
        staying = STR("it holds more than references");
    const char *forward = key_name(key_forward(record_key(record, field)));
    Finding *finding =
        report(check, record, at_key(field), "`%s` is derived, not written; %s `%s`%s%.*s",
               excerpt(check, field->key),
               links.count ? "state it only in the other record's" : "remove it and use", forward,
               staying.len ? ", but " : "", FMT(staying));
    propose_all(check, finding, links, moves);
    if (staying.len)
        propose_all(check, finding, (LinkRange){0}, removals);
    else
        propose(check, finding, record, (Edit){.kind = EDIT_REMOVE_FIELD, .field = field});
}

/* Once the key holds the link, `status-value` takes it out of the status. */
static void check_status_link(Check *check, const Record *record, const Link *link) {
    const Edge *edge = graph_edge_of(check->graph, record, link);
    if (!edge_is_whole(edge) || edge->in_forward_key || edge->in_inverse_key ||
        record_is_broken(edge->from))
        return;
    Edit addition = add_reference(check, edge->from, KEY_SUPERSEDES, edge->to);
    Finding *finding = report(check, record, at_link(link),
                              "only this status states the link; add `supersedes: %.*s` to %s",
                              FMT(addition.text), id_of(check, edge->from));
    caused_by(check, finding, edge_other(edge, record));
    propose(check, finding, edge->from, addition);
}

static void check_record(Check *check, const Record *record) {
    EACH (const Field, field, record->document.fields)
        if (!field_in_body(field) && key_is_inverse(record_key(record, field)))
            check_inverse_key(check, record, field);
    EACH (const Link, link, record->links)
        if (link->origin == ORIGIN_STATUS)
            check_status_link(check, record, link);
}

const Rule rule_authored_inverse = {
    .name = "authored-inverse",
    .stage = STAGE_REPAIR,
    .runs = RUNS_WITHOUT_INVERSE_KEY,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check = check_record,
    .finds = "An inverse key, or a link stated only in a status",
    .why = "With `inverse-key: none` each link is written once, in the newer record, and "
           "`superseded-by`, `depended-on-by` and `implemented-by` are derived (`adrfix list` does "
           "so). A second copy can only drift.",
    .fix =
        "Adds the forward reference and drops the inverse, as one fix. An item that cannot move, "
        "such as a partial or unknown one, stays.",
    .example = " # 0001-redux.md\n"
               "-superseded-by: ADR-0042\n"
               " # 0042-zustand.md\n"
               "+supersedes: [ADR-0001]\n",
};
