#include "edit/supersession.h"
#include "mention/mention.h"
#include "record/sentence.h"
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

/* A record that says `Obsolete` or `Withdrawn` claims to govern nothing. And one that names its
 * successor in other words has been looked at since, and was left in force or marked in its own
 * way. */
static bool is_marked_in_words(const Check *check, const Record *record, const Edge *edge) {
    if (!settings_let_habits_stand(check->settings) || check->migrates)
        return false;
    if (!snapshot_has_own_ways(check->snapshot))
        return record_status(record) == STATUS_DEPRECATED;
    const StatedStatus *status = record_stated_status(record);
    bool is_open = !status || record_status(record) == STATUS_PROPOSED ||
                   record_status(record) == STATUS_ACCEPTED ||
                   IS_LISTED(status->text.word, in_force);
    return !is_open || record->unread_status ||
           (!edge->claimed_by_target && record_mentions(check->snapshot, record, edge->from));
}

static void check_record(Check *check, const Record *record) {
    if (graph_node(check->graph, record)->in.count == 0 ||
        record_status(record) == STATUS_SUPERSEDED)
        return;
    const Edge *edge = snapshot_retirement(check->snapshot, record);
    if (!edge || (!edge->in_frontmatter && speaks_of_superseding(record, edge)) ||
        is_marked_in_words(check, record, edge))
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

/* Where the record's form keeps the successor apart from its status, some key has to name it. */
static void propose_for_sentence(Check *check, Diagnostic *diagnostic, const Edge *edge) {
    Editor editor = check_editor(check);
    const Record *holder = check->settings->convention.inverse_key ? edge->to : edge->from;
    check_propose_change(check, diagnostic, edge->to, supersession_retire(editor, edge));
    if (!supersession_is_in_words(editor, edge->to, KEY_SUPERSEDED_BY))
        check_propose_change(check, diagnostic, holder, supersession_state(editor, edge, holder));
    diagnostic->adds_a_relation = true;
}

/* Any statement of the two about each other says it more exactly. */
static void check_sentence(Check *check, const Record *newer, const Sentence *sentence) {
    const Record *record = check_record_of(check, sentence->older);
    const Graph *graph = check->graph;
    if (!record_status(record) || status_is_retired(record_status(record)) ||
        record_is_broken(record) || record_is_broken(newer) || newer->limits_scope ||
        graph_find(graph, KEY_SUPERSEDES, newer, record) ||
        graph_find(graph, KEY_SUPERSEDES, record, newer) ||
        graph_find(graph, KEY_AMENDS, newer, record) ||
        snapshot_retirement(check->snapshot, record) ||
        is_marked_in_words(check, record, &(Edge){KEY_SUPERSEDES, newer, record}))
        return;
    Spot spot =
        spot_about_record(at_status(record_stated_status(record)), KEY_STATUS, newer->identity);
    Diagnostic *diagnostic = check_report(
        check, record, spot,
        "%s says on line %zu that it supersedes this record; if it does, mark it as superseded",
        id_of(check, newer),
        position_at(newer->document.text, sentence->offset, (Position){0}).line);
    diagnostic->is_hint = diagnostic->in_doubt = true;
    check_caused_by(check, diagnostic, newer);
    propose_for_sentence(check, diagnostic, &(Edge){KEY_SUPERSEDES, newer, record});
}

static void check_sentences(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        if (!record_is_in_force(record) || status_is_retired(record_status(record)))
            continue;
        Sentences sentences = sentences_read(check->arena, record, check->snapshot->catalog);
        EACH (const Sentence, sentence, sentences)
            check_sentence(check, record, sentence);
    }
}

const Rule rule_superseded_status = {
    .name = "superseded-status",
    .stage = STAGE_REPAIR,
    .level = LEVEL_ERROR,
    .safety = FIX_UNSAFE,
    .check = check_record,
    .check_all = check_sentences,
    .finds = "A record that is not marked superseded, though its successor is in force",
    .why = "Two records claim to govern one question. It is no finding if the supersession is "
           "partial, or the successor has a `Supersession scope` heading; and a warning where "
           "claims cross, as after a renumbering. So is a claim in an accepted record's prose, "
           "such as `We supersede ADR-0002`; its fix is always unsafe. With no settings, a record "
           "that says deprecated or obsolete stands; among three or more, so does any that is not "
           "plainly proposed or in force, or that names the other record in its prose.",
    .fix =
        "Sets the status in the record's own form. In the body that is one fix with the link, and "
        "a history gains an entry; in frontmatter, a one-word copy in the body follows. Unsafe, "
        "because it retires a decision; `safe-fixes` and the blueprint profile make it safe. No "
        "fix if the status is unreadable or says more than one word, or claims cross.",
    .example = "-status: accepted\n"
               "+status: superseded by ADR-0042\n"
               " superseded-by: ADR-0042\n",
};
