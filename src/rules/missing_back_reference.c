#include "edit/supersession.h"
#include "mention/mention.h"
#include "rules/check.h"
#include "status/supersession.h"

/* Why the claim may be a slip, as the end of a message; else empty. */
static Str find_doubt(const Check *check, const Edge *edge) {
    if (edge->crossed)
        return str_format(check->arena, "%s, as after a renumbering",
                          supersession_crossing(check->arena, edge));
    if (record_status(edge->from) == STATUS_REJECTED)
        return str_format(check->arena, "%s is rejected", id_of(check, edge->from));
    Relations named = edge->claimed_by_target ? (Relations){0} : edge->to->relations;
    EACH (const Relation, relation, named)
        if (relation->key == KEY_SUPERSEDED_BY && (relation->reference.kind == REFERENCE_UNKNOWN ||
                                                   relation->reference.kind == REFERENCE_TORN))
            return str_format(check->arena, "%s names `%s` as its successor",
                              id_of(check, edge->to), excerpt(check, relation->reference.text));
    const Statement *key = record_statement(
        edge->claimed_by_source ? edge->from : edge->to,
        edge->claimed_by_source ? KEY_SUPERSEDES : KEY_SUPERSEDED_BY, IN_FRONTMATTER);
    return !edge->in_frontmatter && key && !statement_is_blank(key)
               ? STR("only a body says so, and its frontmatter names others")
               : (Str){0};
}

static Str action_of(const Check *check, RecordChange change, Spot spot) {
    if (change.words.len == 0)
        return STR("name it here");
    bool adds_a_key = change.edits.items->kind == EDIT_ADD_ITEM && !spot.in_body;
    return CONCAT(check->arena, adds_a_key ? STR("add `") : STR("write `"), change.words, STR("`"));
}

/* To name a successor says as much as to change the status, and the team may have left both undone
 * on purpose. */
static bool would_retire(const Check *check, const Edge *edge) {
    return !edge->claimed_by_target && !status_is_retired(record_status(edge->to)) &&
           snapshot_has_own_ways(check->snapshot);
}

static void report_missing(Check *check, const Edge *edge, const Record *record) {
    const Record *other = edge_other(edge, record);
    bool is_old = record == edge->to;
    Key key = is_old ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
    bool only_a_proposal = is_old && !edge_has_taken_effect(edge);
    RecordChange change = supersession_state(check_editor(check), edge, record);
    Str expected = reference_to(check_editor(check), record, other);
    Spot spot = supersession_is_in_words(check_editor(check), record, key)
                    ? at_status(record_stated_status(record))
                    : at_key_or_top(record, key);
    spot = spot_about_record(spot, key, other->identity);
    spot.value = expected;
    spot.key = key;

    Str doubt = find_doubt(check, edge);
    Str advice = doubt.len         ? CONCAT(check->arena, STR(" if that is right: "), doubt)
                 : only_a_proposal ? STR(" if that is settled, or withdraw the claim")
                                   : (Str){0};
    Str action = action_of(check, change, spot);
    Diagnostic *diagnostic =
        check_report(check, record, spot, "%s %s this record%s; %.*s%.*s", id_of(check, other),
                     is_old ? "supersedes" : "is superseded by",
                     only_a_proposal ? ", but is not in force" : "", FMT(action), FMT(advice));
    bool other_claims = is_old ? edge->claimed_by_source : edge->claimed_by_target;
    ReferenceData data = {record->identity->id,
                          str_of(key_name_for(check_editor(check), record, key)),
                          (other_claims ? other : record)->identity, expected};
    diagnostic->data = arena_copy(check->arena, &data, sizeof data);
    diagnostic->safety =
        only_a_proposal || (is_old && would_retire(check, edge)) ? FIX_UNSAFE : FIX_SAFE;
    /* Claims that cross are a fault for certain; only the fix is in doubt. */
    diagnostic->is_hint = only_a_proposal || (doubt.len > 0 && !edge->crossed);
    diagnostic->in_doubt = doubt.len > 0;
    check_caused_by(check, diagnostic, other);
    check_propose_change(check, diagnostic, record, change);
}

/* What only a body or the `links` of adrs claim is mirrored once the older record agrees that it is
 * superseded. A rejected record supersedes nothing, whatever it claims. */
static bool is_settled(const Check *check, const Edge *edge) {
    if (edge_is_rejected(edge))
        return false;
    return edge->in_frontmatter ||
           ((edge->in_body || share_with(check->snapshot, edge->to, PRACTICE_LINKS_KEY).yes) &&
            record_status(edge->to) == STATUS_SUPERSEDED);
}

/* With no remote to tell by, a URL that ends in the other's path is taken for the reference. */
static bool may_be_named_by_url(const Edge *edge, const Record *record) {
    Key key = record == edge->to ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
    Relations relations = record->has_doubtful_reference ? record->relations : (Relations){0};
    EACH (const Relation, relation, relations)
        if (relation->key == key && relation->reference.kind == REFERENCE_URL &&
            reference_may_mean(&relation->reference, edge_other(edge, record)->identity))
            return true;
    return false;
}

/* The record, its template or its neighbours keep that side in a key, so a tool may look for it
 * there; or the successor's key asks for its mirror. */
static bool is_due_in_a_key(Check *check, const Edge *edge, const Record *record, Key key) {
    const Snapshot *snapshot = check->snapshot;
    const Record *template = snapshot_template(snapshot, record->identity->place);
    Practice side = key == KEY_SUPERSEDES ? PRACTICE_NEWER_SIDE : PRACTICE_OLDER_SIDE;
    return !supersession_is_in_words(check_editor(check), record, key) &&
           (!snapshot_has_own_ways(snapshot) || check->migrates || edge->in_forward_key ||
            record_statement(record, key, IN_FRONTMATTER) ||
            (template && record_statement(template, key, IN_FRONTMATTER)) ||
            habit_of(snapshot, record, side).way == WAY_IN_KEY);
}

/* The template gives a key to the successor alone, and the older records do without one. */
static bool is_left_to_the_successor(const Check *check, const Record *older) {
    const Record *template = snapshot_template(check->snapshot, older->identity->place);
    return template && record_statement(template, KEY_SUPERSEDES, IN_FRONTMATTER) &&
           !record_statement(template, KEY_SUPERSEDED_BY, IN_FRONTMATTER) &&
           !record_statement(older, KEY_SUPERSEDED_BY, IN_FRONTMATTER) &&
           usual_with(check->snapshot, older, PRACTICE_OLDER_SIDE).way != WAY_IN_KEY;
}

/* A retired successor speaks of the past. Any other owes no key where neither side has one. */
static bool is_excused(Check *check, const Edge *edge, const Record *record) {
    if (!snapshot_has_own_ways(check->snapshot) || check->migrates)
        return false;
    if (status_is_retired(record_status(edge->from)))
        return record == edge->from || !edge->claimed_by_target;
    if (record == edge->to)
        return is_left_to_the_successor(check, record);
    return edge->in_frontmatter && !edge->in_inverse_key &&
           !record_statement(record, KEY_SUPERSEDES, IN_BODY) &&
           !is_due_in_a_key(check, edge, record, KEY_SUPERSEDES);
}

/* A reader who finds the other's name anywhere in the record has been told. */
static bool has_told_its_reader(Check *check, const Edge *edge, const Record *record) {
    Key key = record == edge->to ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
    return settings_let_habits_stand(check->settings) &&
           !is_due_in_a_key(check, edge, record, key) &&
           record_mentions(check->snapshot, record, edge_other(edge, record));
}

/* "Amends ADR-3", and not "Amends nothing that ADR-3 says". */
static bool is_claimed_outright(const Check *check, const Edge *edge) {
    EACH (const Relation, claim, edge->from->relations)
        if (graph_edge_of(check->graph, edge->from, claim) == edge &&
            (claim->reference.remark != REMARK_QUALIFIER ||
             opens_with_reference(claim->reference.text)))
            return true;
    return !snapshot_has_own_ways(check->snapshot);
}

static void check_amendment(Check *check, const Edge *edge) {
    const Record *record = edge->to;
    if (edge->claimed_by_target || !edge_is_sound(edge) || !edge_has_taken_effect(edge) ||
        !check_heeds(check, record_index(record)) || record_is_broken(record) ||
        status_is_retired(record_status(record)) || status_is_retired(record_status(edge->from)))
        return;
    Usual usual = usual_with(check->snapshot, record, PRACTICE_AMENDED_SIDE);
    /* Three that amend in silence are no slip, whatever the others do. */
    Share silent = share_against(share_with(check->snapshot, record, PRACTICE_AMENDED_SIDE));
    if ((is_habit(usual.share) && usual.way == WAY_NO) ||
        (snapshot_has_own_ways(check->snapshot) && silent.yes >= FEWEST_FOR_A_HABIT) ||
        !is_claimed_outright(check, edge) || record_mentions(check->snapshot, record, edge->from))
        return;
    RecordChange change = amendment_state(check_editor(check), edge);
    const StatedStatus *status = record_stated_status(record);
    Spot spot = spot_about_record(status ? at_status(status) : at_offset(record, 0), KEY_AMENDED_BY,
                                  edge->from->identity);
    spot.key = KEY_AMENDED_BY;
    spot.value = edge->from->identity->id;
    Diagnostic *diagnostic =
        check_report(check, record, spot, "%s amends this record; %.*s", id_of(check, edge->from),
                     FMT(action_of(check, change, spot)));
    ReferenceData data = {record->identity->id, str_of(key_name(KEY_AMENDED_BY)),
                          edge->from->identity, spot.value};
    diagnostic->data = arena_copy(check->arena, &data, sizeof data);
    diagnostic->is_hint = true;
    diagnostic->safety = is_habit(usual.share) && !change.is_guess ? FIX_SAFE : FIX_UNSAFE;
    check_caused_by(check, diagnostic, edge->from);
    check_propose_change(check, diagnostic, record, change);
}

static void check_edges(Check *check) {
    EACH (Edge *const, at, check->graph->edges) {
        const Edge *edge = *at;
        if (edge->relation == KEY_AMENDS)
            check_amendment(check, edge);
        if (!edge_is_whole_supersession(edge) || !is_settled(check, edge))
            continue;
        const Record *const ends[] = {edge->to, edge->from};
        EACH_IN (const Record *const, end, ends)
            if (check_heeds(check, record_index(*end)) && !record_is_broken(*end) &&
                !may_be_named_by_url(edge, *end) &&
                !supersession_is_stated(check_editor(check), edge, *end) &&
                !is_excused(check, edge, *end) && !has_told_its_reader(check, edge, *end))
                report_missing(check, edge, *end);
    }
}

const Rule rule_missing_back_reference = {
    .name = "missing-back-reference",
    .stage = STAGE_REPAIR,
    .runs = RUNS_WITH_INVERSE_KEY,
    .level = LEVEL_ERROR,
    .safety = FIX_SAFE,
    .check_all = check_edges,
    .finds = "A supersession that only one of its two records states, or an amended record that is "
             "silent",
    .why =
        "Whoever opens the old record should learn that it was replaced, and the new one should "
        "say what it replaces. The finding is on the file that is silent. With no settings, "
        "a habit of stating it on one side alone, or with no key, stands; so does a record that "
        "names the other anywhere, unless it or its neighbours have the key. Among three or more "
        "records, a successor owes nothing if it is retired, or if most successors are silent. An "
        "amendment "
        "is a warning, and none if the record mentions the other anywhere, if either is retired, "
        "or if silence is the habit; with no settings, three silent ones show that.",
    .fix =
        "Adds the reference, in the form in which that record keeps its status. If only the "
        "successor makes the claim and is not in force, that is how a proposal looks: the "
        "finding is a warning, and the fix unsafe. So too where the old record "
        "names a successor that does not exist, or a body claims what its frontmatter leaves "
        "out. Where claims cross, it is an error with an unsafe fix; so too, with no settings and "
        "three or more records, where the old record does not say that it is retired. Nothing is "
        "added beside an ambiguous reference that may mean the same record. A partial "
        "supersession needs no back-reference, nor does a rejected record's claim. An amendment is "
        "written as the collection's examples are, which is safe where that is the habit.",
    .example = " status: superseded by ADR-0042\n"
               "+superseded-by: ADR-0042\n",
};
