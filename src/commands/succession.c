#include "commands/succession.h"

#include "edit/status.h"
#include "edit/supersession.h"

/* As the records state it now, if they do. */
static const Edge *edge_between(const Transaction *transaction, FileId older, FileId newer) {
    Edge unstated = {KEY_SUPERSEDES, transaction_record(transaction, newer),
                     transaction_record(transaction, older)};
    const Edge *stated =
        graph_find(&transaction->snapshot.graph, KEY_SUPERSEDES, unstated.from, unstated.to);
    return stated ? stated : arena_copy(transaction->arena, &unstated, sizeof unstated);
}

static bool supersedes_in_the_end(const Transaction *transaction, FileId from, FileId to) {
    const Graph *graph = &transaction->snapshot.graph;
    bool *seen = NEW_ARRAY(transaction->arena, bool, graph->nodes.count);
    VEC(FileId) pending = {0};
    PUSH(transaction->arena, &pending, from);
    for (size_t i = 0; i < pending.count && !seen[to]; i++) {
        EACH (Edge *const, edge, graph->nodes.items[pending.items[i]].out) {
            FileId next = record_index((*edge)->to);
            if ((*edge)->relation != KEY_SUPERSEDES || (*edge)->partial || seen[next])
                continue;
            seen[next] = true;
            PUSH(transaction->arena, &pending, next);
        }
    }
    return seen[to];
}

bool succession_check(const Transaction *transaction, FileId older, FileId newer) {
    Error *error = &transaction->session->error;
    const Edge *edge = edge_between(transaction, older, newer);
    const char *old_id = id_of(&transaction->check, edge->to);
    const char *new_id = id_of(&transaction->check, edge->from);
    if (older == newer)
        return error_set(error, ERROR_USAGE, "%s cannot supersede itself; that would be a cycle",
                         old_id);
    if (supersedes_in_the_end(transaction, older, newer))
        return error_set(
            error, ERROR_USAGE,
            "%s supersedes %s already, so this would be a cycle; the older record comes first",
            old_id, new_id);
    if (record_status(edge->from) == STATUS_REJECTED)
        return error_set(error, ERROR_USAGE,
                         "%s is rejected, so it supersedes nothing; change its status first",
                         new_id);
    if (edge->partial)
        return error_set(
            error, ERROR_USAGE,
            "the records say that %s supersedes only a part of %s; change that by hand first",
            new_id, old_id);
    if (transaction->project->rules.separate_corpora &&
        !str_equal(identity_corpus(edge->from->identity), identity_corpus(edge->to->identity)))
        return error_set(error, ERROR_USAGE,
                         "%s and %s are of different corpora, which `cross-corpus` keeps apart",
                         new_id, old_id);
    return true;
}

/* A deprecated or superseded record counts as once in force, and so would its claims. */
static const char *find_idle_claim(const Transaction *transaction, const Record *record,
                                   Status wanted) {
    if (wanted != STATUS_DEPRECATED && wanted != STATUS_SUPERSEDED)
        return NULL;
    EACH (Edge *const, at, graph_node(&transaction->snapshot.graph, record)->out) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && !edge_has_taken_effect(edge) &&
            record_status(edge->to) != STATUS_SUPERSEDED)
            return str_c(transaction->arena,
                         str_format(transaction->arena,
                                    "its claim to supersede %s never took effect, and would then "
                                    "count; edit it by hand",
                                    id_of(&transaction->check, edge->to)));
    }
    return NULL;
}

static const char *change_status(Transaction *transaction, FileId file, RecordChange change,
                                 Status wanted) {
    const Record *record = transaction_record(transaction, file);
    const char *obstacle = find_idle_claim(transaction, record, wanted);
    if (!obstacle && record_status(record) != wanted)
        obstacle = status_unread_copy(transaction_editor(transaction),
                                      transaction->project->records[file]);
    obstacle = obstacle ? obstacle : transaction_apply(transaction, file, change);
    if (obstacle)
        return obstacle;
    record = transaction_record(transaction, file);
    const StatedStatus *copy = record_status_in(record, IN_BODY);
    if (record_status(record) != wanted || (copy && copy->text.value && copy->text.value != wanted))
        return "the rest of its status would overrule the new one; edit it by hand";
    return NULL;
}

const char *succession_set_status(Transaction *transaction, FileId file, StatusText wanted) {
    RecordChange change =
        status_set(transaction_editor(transaction), transaction_record(transaction, file), wanted);
    return change_status(transaction, file, change, wanted.value);
}

const char *succession_name_predecessor(Transaction *transaction, FileId older, FileId newer) {
    Editor editor = transaction_editor(transaction);
    const Edge *edge = edge_between(transaction, older, newer);
    if (edge->claimed_by_source && supersession_is_stated(editor, edge, edge->from))
        return NULL;
    const char *obstacle =
        transaction_apply(transaction, newer, supersession_state(editor, edge, edge->from));
    if (obstacle || edge_between(transaction, older, newer)->claimed_by_source)
        return obstacle;
    return "its form has no place for a predecessor";
}

const char *succession_retire(Transaction *transaction, FileId older, FileId newer) {
    Editor editor = transaction_editor(transaction);
    const Record *record = transaction_record(transaction, older);
    const char *obstacle = NULL;
    if (!record_stated_status(record))
        obstacle = succession_set_status(transaction, older,
                                         status_read(STR("superseded"), record->settings));
    const Edge *edge = edge_between(transaction, older, newer);
    if (!obstacle && transaction->project->settings->convention.inverse_key &&
        !supersession_is_in_body(edge->to, KEY_SUPERSEDED_BY) &&
        !supersession_is_stated(editor, edge, edge->to))
        obstacle =
            transaction_apply(transaction, older, supersession_state(editor, edge, edge->to));
    if (obstacle)
        return obstacle;
    return change_status(transaction, older,
                         supersession_retire(editor, edge_between(transaction, older, newer)),
                         STATUS_SUPERSEDED);
}
