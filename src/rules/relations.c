#include "rules/relations.h"

void propose_change(Check *check, Diagnostic *diagnostic, const Record *record,
                    RecordChange change) {
    check_withhold(check, diagnostic, change.obstacle);
    EACH (const Edit, edit, change.edits)
        check_propose(check, diagnostic, record, *edit);
}

void caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES)
            check_caused_by(check, diagnostic, (*edge)->from);
}

static Str describe_claim(const Check *check, const Edge *edge) {
    if (edge->claimed_by_source)
        return str_format(check->arena, "only %s says that it supersedes %s",
                          id_of(check, edge->from), id_of(check, edge->to));
    return str_format(check->arena, "only %s says that it is superseded by %s",
                      id_of(check, edge->to), id_of(check, edge->from));
}

const char *describe_crossing(const Check *check, const Edge *edge) {
    return str_c(check->arena,
                 str_format(check->arena, "%.*s, and %.*s", FMT(describe_claim(check, edge)),
                            FMT(describe_claim(check, edge->crossed))));
}

const char *relation_obstacle(const Check *check, const Record *record, const Relation *relation) {
    static const char *const UNRESOLVED[] = {[REFERENCE_AMBIGUOUS] = "names more than one record",
                                             [REFERENCE_TORN] =
                                                 "names one record and leads to another",
                                             [REFERENCE_URL] = "is an external link"};
    const Edge *edge = graph_edge_of(check->graph, record, relation);
    if (!edge)
        return UNRESOLVED[relation->reference.kind] ? UNRESOLVED[relation->reference.kind]
                                                    : "names no record";
    if (relation->reference.remark == REMARK_QUALIFIER)
        return "says more than a reference";
    if (edge->partial)
        return "is stated as partial elsewhere";
    if (edge->from == edge->to)
        return "names this record itself";
    if (edge->in_cycle)
        return "is part of a cycle";
    if (edge->crossed)
        return str_c(check->arena,
                     str_format(check->arena, "is in doubt (%s)", describe_crossing(check, edge)));
    return edge->forbidden ? "names another corpus" : NULL;
}
