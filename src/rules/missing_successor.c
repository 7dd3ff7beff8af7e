#include "base/buf.h"
#include "rules/check.h"

static bool has_successor(const Check *check, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES && !edge_is_rejected(*edge) &&
            (edge_is_sound(*edge) || (*edge)->in_cycle))
            return true;
    EACH (const Relation, relation, record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->reference.kind != REFERENCE_RESOLVED)
            return true;
    return false;
}

/* So that UTF-16 can be searched too. */
static Str without_nuls(Arena *arena, Str text) {
    Buf kept = {.arena = arena};
    while (text.len)
        buf_add(&kept, str_cut(&text, '\0'));
    return buf_str(&kept);
}

static void note_claims(Check *check, const Record *record, Str text, Map *claimed) {
    Viewpoint from = {check->arena, check->snapshot->catalog, record->identity};
    while (text.len) {
        size_t end = str_until(text, " \t\r\n,:[]()\"'");
        ReferenceList references = references_read(&from, str_slice(text, 0, end));
        EACH (const Reference, reference, references)
            if (reference->target)
                map_add(claimed, reference->target->path);
        text = str_from(text, end + 1);
    }
}

/* A broken record's relations are unknown, not absent: it may supersede whatever it names after
 * that word. Returns the paths of those records. */
static Map hidden_claims(Check *check) {
    Map claimed = {.arena = check->arena};
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        if (!record_is_broken(record) || record->document.problem.is_limit)
            continue;
        Str text = without_nuls(check->arena, record->document.text);
        while (text.len) {
            Str line = str_cut(&text, '\n');
            if (!str_contains_fold(line, str_of(key_name(KEY_SUPERSEDES))))
                continue;
            while (is_one_of(str_at(text, 0), " -")) /* a list's items */
                line = str_through(line, str_cut(&text, '\n'));
            note_claims(check, record, line, &claimed);
        }
    }
    return claimed;
}

static void check_records(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    Map hidden = hidden_claims(check);
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        if (check_heeds(check, i) && record_status(record) == STATUS_SUPERSEDED &&
            !has_successor(check, record) && !map_get(&hidden, record->identity->path))
            check_report(
                check, record,
                spot_about(at_status(record_stated_status(record)), KEY_STATUS, (Str){0}),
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
