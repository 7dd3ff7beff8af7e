#include "rules/check.h"

static bool has_successor(const Check *check, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES && edge_is_sound(*edge))
            return true;
    EACH (const Link, link, record->links)
        if (link->key == KEY_SUPERSEDED_BY && link->reference.kind != REFERENCE_RESOLVED)
            return true;
    return false;
}

/* A broken record's relations are unknown, not absent. */
static bool may_hide_a_claim(const Record *record) {
    Str text = record->document.text;
    return record_is_broken(record) &&
           (str_contains_fold(text, STR("supersedes")) || str_find_char(text, '\0') != NOT_FOUND);
}

static void check_records(Check *check) {
    const Corpus *corpus = check->corpus;
    for (size_t i = 0; i < corpus->count; i++)
        if (may_hide_a_claim(corpus->records[i]))
            return;
    for (size_t i = 0; i < corpus->count; i++) {
        const Record *record = corpus->records[i];
        const StatusField *status = record_status_field(record);
        if (record_status(record) == STATUS_SUPERSEDED && !has_successor(check, record))
            report(check, record, at_item(status->field, status->item),
                   "nothing says what supersedes this record; name its successor, or mark it as "
                   "deprecated");
    }
}

const Rule rule_missing_successor = {
    .name = "missing-successor",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_records,
    .finds = "A superseded record that names no successor, and that none claims",
    .why =
        "A reader learns that the decision is gone, but not what holds instead. Relations in the "
        "body count here.",
    .fix = "None.",
    .example = " status: superseded\n",
};
