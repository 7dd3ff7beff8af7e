#include "rules/check.h"

enum { SHOWN_STEPS = 20 };

/* Breadth first from `start` until an edge leads back to it. `came_by` gets the edge into each
 * record of the cycle's group; `members` gets those records. */
static void search(Check *check, const Record *start, const Edge **came_by, EdgeList *members) {
    const Record *record = start;
    for (size_t next = 0; record;
         record = next < members->count ? members->items[next++]->to : NULL) {
        EACH (Edge *const, edge, graph_node(check->graph, record)->out) {
            if (!(*edge)->in_cycle || came_by[record_index((*edge)->to)])
                continue;
            came_by[record_index((*edge)->to)] = *edge;
            PUSH(check->arena, members, *edge);
        }
    }
}

static Str describe_path(Check *check, const Record *start, const Edge *const *came_by) {
    StrList backwards = {0};
    const Record *record = start;
    do {
        PUSH(check->arena, &backwards, record->identity->id);
        record = came_by[record_index(record)]->from;
    } while (record != start);
    StrList path = {0};
    PUSH(check->arena, &path, start->identity->id);
    for (size_t i = backwards.count; i-- > 0;) {
        if (path.count < SHOWN_STEPS || i == 0)
            PUSH(check->arena, &path, backwards.items[i]);
        else if (path.count == SHOWN_STEPS)
            PUSH(check->arena, &path, str_format(check->arena, "(%zu more)", i));
    }
    return str_join(check->arena, path, " supersedes ");
}

static Spot spot_in_cycle(const Check *check, const Record *record) {
    EACH (const Relation, relation, record->relations) {
        const Edge *edge = graph_edge_of(check->graph, record, relation);
        if (edge && edge->in_cycle)
            return at_relation(relation);
    }
    return at_key_or_top(record, KEY_SUPERSEDES);
}

static void check_graph(Check *check) {
    const Edge **came_by = NEW_ARRAY(check->arena, const Edge *, check->snapshot->count);
    EACH (const Node, node, check->graph->nodes) {
        if (!node->in_cycle || came_by[record_index(node->record)])
            continue;
        EdgeList members = {0};
        search(check, node->record, came_by, &members);
        Str path = describe_path(check, node->record, came_by);
        Diagnostic *diagnostic =
            check_report(check, node->record, spot_in_cycle(check, node->record),
                         "%.*s; remove the link that is wrong", FMT(path));
        EACH (Edge *const, edge, members)
            check_caused_by(check, diagnostic, (*edge)->to);
    }
}

const Rule rule_supersession_cycle = {
    .name = "supersession-cycle",
    .stage = STAGE_REPORT,
    .level = LEVEL_ERROR,
    .check_all = check_graph,
    .finds = "Records that supersede each other in a circle",
    .why = "None of them can be the current one. The cycle is reported once, with its path, and no "
           "fix mirrors or moves its links.",
    .fix = "None.",
    .example = " # 0001-redux.md\n"
               " supersedes: ADR-0002\n"
               " # 0002-mobx.md\n"
               " supersedes: ADR-0001\n",
};
