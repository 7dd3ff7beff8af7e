#include "rules/relations.h"

static void report_missing(Check *check, const Edge *edge, const Record *record, Key key) {
    const Record *other = edge_other(edge, record);
    const char *name = settings_key_name(check->settings, key);
    Edit addition = add_reference(check, record, key, other);
    bool is_old = key == KEY_SUPERSEDED_BY;
    bool only_a_proposal = is_old && !edge_has_taken_effect(edge);
    Spot spot = at_key_or_top(record, key);
    spot.value = addition.text;
    Str advice = edge->crossed
                     ? str_format(check->arena, " if that is right: %s, as after a renumbering",
                                  describe_crossing(check, edge))
                 : only_a_proposal ? STR(" if that is settled, or withdraw the claim")
                                   : (Str){0};
    Diagnostic *diagnostic = check_report(
        check, record, spot, "%s %s this record%s; add `%s: %.*s`%.*s", id_of(check, other),
        is_old ? "supersedes" : "is superseded by", only_a_proposal ? ", but is not in force" : "",
        name, FMT(addition.text), FMT(advice));
    bool other_claims = is_old ? edge->claimed_by_source : edge->claimed_by_target;
    ReferenceData data = {record->identity->id, str_of(name),
                          (other_claims ? other : record)->identity, addition.text};
    diagnostic->data = arena_copy(check->arena, &data, sizeof data);
    diagnostic->safety = only_a_proposal ? FIX_UNSAFE : FIX_SAFE;
    diagnostic->is_hint = only_a_proposal;
    diagnostic->in_doubt = edge->crossed != NULL;
    check_withhold(check, diagnostic, addition_obstacle(check, record, key, other));
    check_caused_by(check, diagnostic, other);
    check_propose(check, diagnostic, record, addition);
}

static void check_edges(Check *check) {
    EACH (Edge *const, at, check->graph->edges) {
        const Edge *edge = *at;
        if (!edge_is_stated_supersession(edge))
            continue;
        if (!edge->in_inverse_key && !record_is_broken(edge->to))
            report_missing(check, edge, edge->to, KEY_SUPERSEDED_BY);
        if (!edge->in_forward_key && !record_is_broken(edge->from))
            report_missing(check, edge, edge->from, KEY_SUPERSEDES);
    }
}

const Rule rule_missing_back_reference = {
    .name = "missing-back-reference",
    .stage = STAGE_REPAIR,
    .runs = RUNS_WITH_INVERSE_KEY,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check_all = check_edges,
    .finds = "A supersession that only one of its two records holds in a key",
    .why = "Whoever opens the old record should learn that it was replaced, and the new one should "
           "say what it replaces. The finding is on the file that lacks the key.",
    .fix = "Adds the reference. If only the successor makes the claim and is not in force, that is "
           "how a proposal looks: the finding is a warning, and the fix unsafe. It is unsafe too "
           "where claims cross, as after a renumbering: a record names one partner, and another "
           "names it. Nothing is added beside an ambiguous reference that may mean the same "
           "record. A partial supersession needs no back-reference.",
    .example = " status: superseded by ADR-0042\n"
               "+superseded-by: ADR-0042\n",
};
