#include "edit/supersession.h"
#include "rules/check.h"
#include "words/lexicon.h"

/* Such as the house's own "Replaced in part", or "Deprecated. Superseded by X". */
static bool speaks_of_superseding(const Record *record, const Edge *edge) {
    static Pattern verb = WORDS("(?&supersession)");
    const StatedStatus *status = record_stated_status(record);
    return status &&
           (status->text.fault || status->text.value == STATUS_OWN ||
            status->text.relation == KEY_SUPERSEDED_BY) &&
           (edge->claimed_by_target || pattern_find(&verb, stated_status_text(status), NULL));
}

static void check_record(Check *check, const Record *record) {
    if (graph_node(check->graph, record)->in.count == 0 ||
        record_status(record) == STATUS_SUPERSEDED)
        return;
    const Edge *edge = snapshot_retirement(check->snapshot, record);
    if (!edge || (!edge->in_frontmatter && speaks_of_superseding(record, edge)))
        return;
    const StatedStatus *status = record_stated_status(record);
    Spot spot = status ? at_status(status) : at_key_or_top(record, KEY_STATUS);
    Diagnostic *diagnostic =
        check_report(check, record, spot_about_record(spot, KEY_STATUS, edge->from->identity),
                     "%s is in force and supersedes this record; mark it as superseded",
                     id_of(check, edge->from));
    diagnostic->is_hint = edge->crossed != NULL;
    check_caused_by_successors(check, diagnostic, record);
    if (edge->crossed)
        check_withhold(check, diagnostic, supersession_crossing(check->arena, edge));
    check_propose_change(check, diagnostic, record, supersession_retire(check_editor(check), edge));
}

const Rule rule_superseded_status = {
    .name = "superseded-status",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_UNSAFE,
    .check = check_record,
    .finds = "A record that is not marked superseded, though its successor is in force",
    .why = "Two records claim to govern one question. It is no finding if the supersession is "
           "partial, or the successor has a `Supersession scope` heading; and a warning where "
           "claims cross, as after a renumbering.",
    .fix =
        "Sets the status in the record's own form. In the body that is one fix with the link, and "
        "a history gains an entry; in frontmatter, a one-word copy in the body follows. Unsafe, "
        "because it retires a decision; `safe-fixes` and the blueprint profile make it safe. No "
        "fix if the status is unreadable or says more than one word, or claims cross.",
    .example = "-status: accepted\n"
               "+status: superseded by ADR-0042\n"
               " superseded-by: ADR-0042\n",
};
