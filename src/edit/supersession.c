#include "edit/supersession.h"

#include "edit/keys.h"
#include "edit/status.h"
#include "edit/supersession_body.h"
#include "style/style.h"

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
    return !edge->in_frontmatter && !record->document.frontmatter.exists &&
           !is_majority(share_with(editor.snapshot, record, PRACTICE_FRONTMATTER));
}

#define FORM_IS_UNKNOWN "the record has no status, so its form is unknown"

/* adrs reads relations from `links` alone. A pair that has begun with keys goes on with them. */
static bool uses_links(Editor editor, const Edge *edge, const Record *record) {
    return !edge->in_forward_key && !edge->in_inverse_key &&
           !record_statement(record, key_for(edge, record), IN_FRONTMATTER) &&
           (share_with(editor.snapshot, record, PRACTICE_LINKS_KEY).yes ||
            snapshot_tool(editor.snapshot, record, TOOL_READS_LINKS_KEY));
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

const Edge *supersession_between(Editor editor, FileId older, FileId newer) {
    const Snapshot *snapshot = editor.snapshot;
    Edge unstated = {KEY_SUPERSEDES, snapshot->records[newer], snapshot->records[older]};
    const Edge *stated = graph_find(&snapshot->graph, KEY_SUPERSEDES, unstated.from, unstated.to);
    return stated ? stated : arena_copy(editor.arena, &unstated, sizeof unstated);
}

static bool supersedes_in_the_end(Editor editor, FileId from, FileId to) {
    const Graph *graph = &editor.snapshot->graph;
    bool *seen = NEW_ARRAY(editor.arena, bool, graph->nodes.count);
    VEC(FileId) pending = {0};
    PUSH(editor.arena, &pending, from);
    for (size_t i = 0; i < pending.count && !seen[to]; i++) {
        EACH (Edge *const, edge, graph->nodes.items[pending.items[i]].out) {
            FileId next = record_index((*edge)->to);
            if ((*edge)->relation != KEY_SUPERSEDES || (*edge)->partial || seen[next])
                continue;
            seen[next] = true;
            PUSH(editor.arena, &pending, next);
        }
    }
    return seen[to];
}

Str supersession_obstacle(Editor editor, const Edge *edge, bool separates_corpora) {
    Str old_id = edge->to->identity->id;
    Str new_id = edge->from->identity->id;
    if (edge->from == edge->to)
        return CONCAT(editor.arena, old_id, STR(" cannot supersede itself; that would be a cycle"));
    if (supersedes_in_the_end(editor, record_index(edge->to), record_index(edge->from)))
        return CONCAT(editor.arena, old_id, STR(" supersedes "), new_id,
                      STR(" already, so this would be a cycle; the older record comes first"));
    if (record_status(edge->from) == STATUS_REJECTED)
        return CONCAT(editor.arena, new_id,
                      STR(" is rejected, so it supersedes nothing; change its status first"));
    if (edge->partial)
        return CONCAT(editor.arena, STR("the records say that "), new_id,
                      STR(" supersedes only a part of "), old_id,
                      STR("; change that by hand first"));
    if (separates_corpora &&
        !str_equal(identity_corpus(edge->from->identity), identity_corpus(edge->to->identity)))
        return CONCAT(editor.arena, new_id, STR(" and "), old_id,
                      STR(" are of different corpora, which `cross-corpus` keeps apart"));
    return (Str){0};
}

const char *supersession_idle_claim(Editor editor, const Record *record, Status wanted) {
    if (wanted != STATUS_DEPRECATED && wanted != STATUS_SUPERSEDED)
        return NULL;
    EACH (Edge *const, at, graph_node(&editor.snapshot->graph, record)->out) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && !edge_has_taken_effect(edge) &&
            record_status(edge->to) != STATUS_SUPERSEDED)
            return str_c(editor.arena,
                         CONCAT(editor.arena, STR("its claim to supersede "),
                                edge->to->identity->id,
                                STR(" never took effect, and would then count; edit it by hand")));
    }
    return NULL;
}

static Str describe_claim(Arena *arena, const Edge *edge) {
    Str older = edge->to->identity->id;
    Str newer = edge->from->identity->id;
    if (edge->claimed_by_source)
        return CONCAT(arena, STR("only "), newer, STR(" says that it supersedes "), older);
    return CONCAT(arena, STR("only "), older, STR(" says that it is superseded by "), newer);
}

const char *supersession_crossing(Arena *arena, const Edge *edge) {
    return str_c(arena, CONCAT(arena, describe_claim(arena, edge), STR(", and "),
                               describe_claim(arena, edge->crossed)));
}

const char *relation_obstacle(Editor editor, const Record *record, const Relation *relation) {
    static const char *const UNRESOLVED[] = {[REFERENCE_AMBIGUOUS] = "names more than one record",
                                             [REFERENCE_TORN] =
                                                 "names one record and leads to another",
                                             [REFERENCE_URL] = "is an external link"};
    const Edge *edge = graph_edge_of(&editor.snapshot->graph, record, relation);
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
        return str_c(editor.arena, str_format(editor.arena, "is in doubt (%s)",
                                              supersession_crossing(editor.arena, edge)));
    return edge->forbidden ? "names another corpus" : NULL;
}
