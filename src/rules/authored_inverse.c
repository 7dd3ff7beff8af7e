#include "edit/supersession.h"
#include "rules/check.h"

/* Appends the edit that puts the link on its forward side, if it is not there yet.
 * Returns why that cannot be done, or NULL. */
static const char *plan_move(Check *check, const Record *record, const Relation *relation,
                             OperationList *moves) {
    const char *obstacle = relation_obstacle(check_editor(check), record, relation);
    const Edge *edge = graph_edge_of(check->graph, record, relation);
    if (obstacle || edge->in_forward_key)
        return obstacle;
    Edit addition = add_reference(check_editor(check), edge->from, edge->relation, edge->to);
    if (addition_obstacle(check_editor(check), edge->from, edge->relation, edge->to))
        return "may be named there already, by a reference that is not clear";
    if (check_obstacle(check, edge->from, addition))
        return "names a record that cannot be edited";
    PUSH(check->arena, moves, (Operation){record_index(edge->from), addition});
    return NULL;
}

static void propose_all(Check *check, Diagnostic *diagnostic, Relations relations,
                        OperationList operations) {
    EACH (const Relation, relation, relations)
        if (relation->reference.kind == REFERENCE_RESOLVED)
            check_caused_by(check, diagnostic, check_record_of(check, relation->reference.target));
    EACH (const Operation, operation, operations)
        check_propose(check, diagnostic, check->snapshot->records[operation->file],
                      operation->edit);
}

static void check_inverse_key(Check *check, const Record *record, const Statement *statement) {
    Relations relations = record_relations_in(record, statement);
    OperationList moves = {0};
    OperationList removals = {0};
    Str staying = {0};
    for (Relations rest = relations; rest.count;) {
        Relations item = relations_take_item(&rest);
        bool all_moved = true;
        EACH (const Relation, relation, item) {
            const char *obstacle = plan_move(check, record, relation, &moves);
            if (!obstacle && relation->reference.remark == REMARK_NOTE)
                obstacle = "carries a date or a note";
            if (obstacle && !staying.len)
                staying = str_format(check->arena, "`%s` %s",
                                     excerpt(check, relation->reference.text), obstacle);
            all_moved &= !obstacle;
        }
        if (all_moved && statement->shape == SHAPE_LIST)
            PUSH(check->arena, &removals,
                 (Operation){
                     record_index(record),
                     {.kind = EDIT_REMOVE_ITEM, .statement = statement, .item = item.items->item}});
    }
    if (statement->shape == SHAPE_MAPPING && !statement_is_blank(statement))
        staying = STR("it holds more than references");
    const char *forward = key_name(key_forward(statement->key));
    Diagnostic *diagnostic = check_report(
        check, record, at_key(statement), "`%s` is derived, not written; %s `%s`%s%.*s",
        excerpt(check, statement->label),
        relations.count ? "state it only in the other record's" : "remove it and use", forward,
        staying.len ? ", but " : "", FMT(staying));
    diagnostic->replaced.old_words = statement->label;
    propose_all(check, diagnostic, relations, moves);
    if (staying.len)
        propose_all(check, diagnostic, (Relations){0}, removals);
    else
        check_propose(check, diagnostic, record,
                      (Edit){.kind = EDIT_REMOVE, .statement = statement});
}

/* Once the key holds the link, `status-value` takes it out of the status. */
static void check_status_link(Check *check, const Record *record, const Relation *relation) {
    const Edge *edge = graph_edge_of(check->graph, record, relation);
    if (!edge_is_whole(edge) || edge->in_forward_key || edge->in_inverse_key ||
        record_is_broken(edge->from))
        return;
    Edit addition = add_reference(check_editor(check), edge->from, KEY_SUPERSEDES, edge->to);
    Diagnostic *diagnostic =
        check_report(check, record, at_relation(relation),
                     "only this status states the link; add `supersedes: %.*s` to %s",
                     FMT(addition.text), id_of(check, edge->from));
    check_caused_by(check, diagnostic, edge_other(edge, record));
    check_withhold(check, diagnostic,
                   edge->crossed ? supersession_crossing(check->arena, edge)
                                 : addition_obstacle(check_editor(check), edge->from,
                                                     KEY_SUPERSEDES, edge->to));
    check_propose(check, diagnostic, edge->from, addition);
}

static void check_record(Check *check, const Record *record) {
    Statements keys = document_keys(&record->document);
    EACH (const Statement, statement, keys)
        if (key_is_inverse(statement->key) && !key_is_foreign(statement->key))
            check_inverse_key(check, record, statement);
    EACH (const Relation, relation, record->relations)
        if (relation->origin == ORIGIN_STATUS)
            check_status_link(check, record, relation);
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
