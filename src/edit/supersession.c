#include "edit/supersession.h"

#include "edit/keys.h"
#include "edit/status.h"
#include "edit/supersession_body.h"

static Key key_for(const Edge *edge, const Record *record) {
    return edge->to == record ? KEY_SUPERSEDED_BY : KEY_SUPERSEDES;
}

/* A key that is there already, even an empty one, is where its author would look. */
bool supersession_is_in_body(const Record *record, Key key) {
    const StatedStatus *status = record_stated_status(record);
    return status && !statement_is_key(status->statement) &&
           !record_statement(record, key, IN_FRONTMATTER);
}

/* It has no frontmatter, and nothing suggests giving it some. */
static bool takes_no_keys(Editor editor, const Edge *edge, const Record *record) {
    const Census *census = snapshot_census(editor.snapshot, record);
    return !edge->in_frontmatter && !record->document.frontmatter.exists &&
           !census_is_most(census, census->with_frontmatter);
}

#define FORM_IS_UNKNOWN "the record has no status, so its form is unknown"

/* adrs reads relations from `links` alone. A pair that has begun with keys goes on with them. */
static bool uses_links(Editor editor, const Edge *edge, const Record *record) {
    return !edge->in_forward_key && !edge->in_inverse_key &&
           !record_statement(record, key_for(edge, record), IN_FRONTMATTER) &&
           (snapshot_census(editor.snapshot, record)->with_links ||
            snapshot_has_marker(editor.snapshot, record->identity->collection, PEER_ADRS));
}

bool supersession_is_stated(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool is_old = key == KEY_SUPERSEDED_BY;
    bool claims = is_old ? edge->claimed_by_target : edge->claimed_by_source;
    if (is_old ? edge->in_inverse_key || edge->in_foreign_inverse
               : edge->in_forward_key || edge->in_foreign_forward)
        return true;
    if (!supersession_is_in_body(record, key))
        return claims && takes_no_keys(editor, edge, record);
    if (is_old) /* Until it is retired, its status has no place for a successor. */
        return claims || record_status(record) != STATUS_SUPERSEDED;
    return claims || !body_owes_predecessor(editor, edge);
}

static RecordChange state_in_key(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    const Record *other = edge_other(edge, record);
    Edit addition = uses_links(editor, edge, record) ? add_links_entry(editor, record, key, other)
                                                     : add_reference(editor, record, key, other);
    RecordChange change = {
        .words = str_format(editor.arena, "%s: %.*s", addition.key, FMT(addition.text)),
        .obstacle = takes_no_keys(editor, edge, record) ? FORM_IS_UNKNOWN : NULL};
    PUSH(editor.arena, &change.edits, addition);
    return change;
}

RecordChange supersession_state(Editor editor, const Edge *edge, const Record *record) {
    Key key = key_for(edge, record);
    bool is_old = key == KEY_SUPERSEDED_BY;
    RecordChange change;
    if (supersession_is_in_body(record, key) ||
        (editor.today && !is_old && takes_no_keys(editor, edge, record)))
        change = is_old ? body_name_successor(editor, edge) : body_name_predecessor(editor, edge);
    else
        change = state_in_key(editor, edge, record);
    const char *doubt = addition_obstacle(editor, record, key, edge_other(edge, record));
    change.obstacle = doubt ? doubt : change.obstacle;
    return change;
}

/* Whether `superseded by X` says nothing that would be lost if it were written anew. */
static bool can_gain_successors(Editor editor, const Record *record, const StatedStatus *status) {
    Relations relations = record_relations_in(record, status->statement);
    EACH (const Relation, relation, relations) {
        const Edge *edge = graph_edge_of(&editor.snapshot->graph, record, relation);
        if (!reference_is_plain(&relation->reference) || !edge_is_whole(edge) || edge->crossed)
            return false;
    }
    return !status->text.has_tail && editor.snapshot->settings->convention.successor_in_status;
}

static RecordChange retire_in_key(Editor editor, const Edge *edge, const StatedStatus *status) {
    const Record *record = edge->to;
    RecordChange change = {0};
    bool is_retired = status && status->text.value == STATUS_SUPERSEDED;
    if (!is_retired || can_gain_successors(editor, record, status))
        status_set_key(editor, record, is_retired ? NULL : status, retired_text(editor, record),
                       &change);
    const StatedStatus *copy = status_copy(editor, record, STATUS_SUPERSEDED);
    if (copy && (editor.today || editor.snapshot->settings->convention.inverse_key))
        body_retire_copy(editor, edge, copy, &change);
    return change;
}

RecordChange supersession_retire(Editor editor, const Edge *edge) {
    const Record *record = edge->to;
    const StatedStatus *status = record_stated_status(record);
    const char *obstacle = status ? NULL : status_unread(editor, record);
    if (!status && !obstacle && takes_no_keys(editor, edge, record))
        obstacle = FORM_IS_UNKNOWN;
    if (obstacle)
        return (RecordChange){.obstacle = obstacle};
    if (!status || statement_is_key(status->statement))
        return retire_in_key(editor, edge, status);
    if (!editor.today && !editor.snapshot->settings->convention.inverse_key)
        return (RecordChange){.obstacle = "under `inverse-key: none`, body text is left as it is"};
    if (edge->claimed_by_target && status->text.value == STATUS_SUPERSEDED)
        return (RecordChange){0};
    return body_name_successor(editor, edge);
}
