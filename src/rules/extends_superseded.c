#include "rules/check.h"

/* A body tells what the record built on when it was written, and a retired record is history. */
static bool is_history(const Check *check, const Record *record, const Relation *relation) {
    return snapshot_has_own_ways(check->snapshot) &&
           (relation->origin == ORIGIN_BODY || status_is_retired(record_status(record)));
}

static void check_links(Check *check, const Record *record, const Record **memo) {
    EACH (const Relation, relation, record->relations) {
        const Edge *edge =
            relation->key == KEY_EXTENDS ? graph_edge_of(check->graph, record, relation) : NULL;
        if (!edge || record_status(edge->to) != STATUS_SUPERSEDED ||
            is_history(check, record, relation))
            continue;
        const Record *latest = graph_latest(check->graph, edge->to, memo);
        if (latest == record)
            continue;
        Str replacement = latest == edge->to ? STR("the record that replaced it")
                                             : CONCAT(check->arena, STR("its replacement, "),
                                                      latest->identity->id);
        Diagnostic *diagnostic =
            check_report(check, record, at_relation(relation), "%s is superseded; extend %.*s",
                         id_of(check, edge->to), FMT(replacement));
        check_caused_by(check, diagnostic, edge->to);
    }
}

static void check_records(Check *check) {
    const Record **memo = NEW_ARRAY(check->arena, const Record *, check->snapshot->count);
    for (size_t i = 0; i < check->snapshot->count; i++)
        check_links(check, check->snapshot->records[i], memo);
}

const Rule rule_extends_superseded = {
    .name = "extends-superseded",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_records,
    .finds = "`extends` naming a superseded record",
    .why = "The record builds on a decision that no longer holds. With no settings and three or "
           "more records, only a key counts, and not in a retired record.",
    .fix = "None. The message names the record at the end of the supersession chain.",
    .example = " # 0001-redux.md\n"
               " status: superseded by ADR-0002\n"
               " # 0003-thunks.md\n"
               " extends: ADR-0001\n",
};
