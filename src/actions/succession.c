#include "actions/succession.h"

#include "actions/restate.h"
#include "actions/status_tail.h"
#include "analysis/phrasing.h"
#include "analysis/wording.h"
#include "forms/addition.h"
#include "forms/form.h"
#include "rules/relations.h"
#include "rules/supersede_body.h"

/* As the records state it now, if they do. */
static const Edge *edge_between(const Amendment *amendment, FileId older, FileId newer) {
    Edge unstated = {KEY_SUPERSEDES, amendment_record(amendment, newer),
                     amendment_record(amendment, older)};
    const Edge *stated =
        graph_find(&amendment->snapshot.graph, KEY_SUPERSEDES, unstated.from, unstated.to);
    return stated ? stated : arena_copy(amendment->arena, &unstated, sizeof unstated);
}

static bool supersedes_in_the_end(const Amendment *amendment, FileId from, FileId to) {
    const Graph *graph = &amendment->snapshot.graph;
    bool *seen = NEW_ARRAY(amendment->arena, bool, graph->nodes.count);
    VEC(FileId) pending = {0};
    PUSH(amendment->arena, &pending, from);
    for (size_t i = 0; i < pending.count && !seen[to]; i++) {
        EACH (Edge *const, edge, graph->nodes.items[pending.items[i]].out) {
            FileId next = record_index((*edge)->to);
            if ((*edge)->relation != KEY_SUPERSEDES || (*edge)->partial || seen[next])
                continue;
            seen[next] = true;
            PUSH(amendment->arena, &pending, next);
        }
    }
    return seen[to];
}

bool succession_check(const Amendment *amendment, FileId older, FileId newer) {
    Error *error = &amendment->session->error;
    const Edge *edge = edge_between(amendment, older, newer);
    const char *old_id = id_of(&amendment->check, edge->to);
    const char *new_id = id_of(&amendment->check, edge->from);
    if (older == newer)
        return error_set(error, ERROR_USAGE, "%s cannot supersede itself; that would be a cycle",
                         old_id);
    if (supersedes_in_the_end(amendment, older, newer))
        return error_set(
            error, ERROR_USAGE,
            "%s supersedes %s already, so this would be a cycle; the older record comes first",
            old_id, new_id);
    if (edge->partial)
        return error_set(
            error, ERROR_USAGE,
            "the records say that %s supersedes only a part of %s; change that by hand first",
            new_id, old_id);
    if (amendment->project->rules.separate_corpora &&
        !str_equal(identity_corpus(edge->from->identity), identity_corpus(edge->to->identity)))
        return error_set(error, ERROR_USAGE,
                         "%s and %s are of different corpora, which `cross-corpus` keeps apart",
                         new_id, old_id);
    return true;
}

static Str link_to(const Amendment *amendment, const Record *holder, const Record *target,
                   Key key) {
    Wording wording = {.link = wording_usual_link(&amendment->snapshot, amendment->arena, target)};
    const StatedStatus *status = record_stated_status(holder);
    if (status && status->statement->form == &form_section)
        wording.link.naming = NAMING_HEADING;
    wording_find(&amendment->snapshot, amendment->arena, holder, key, &wording);
    return wording_link(&amendment->snapshot, amendment->arena, holder, target, wording.link);
}

/* Below a line of several fields it is one more, with their emphasis; elsewhere a sentence. */
static Str predecessor_line(Arena *arena, const Record *record, Str link) {
    const StatedStatus *status = record_stated_status(record);
    if (status && status->statement->form == &form_shared_line) {
        Str text = record->document.text;
        Span label = status->statement->layout->label;
        Str before = str_slice(text, 0, label.start);
        Str marks = str_from(before, str_trim_end(before, "*_").len);
        Str between = str_slice(text, label.end, status->statement->items.items[0].span.start);
        return CONCAT(arena, marks, body_predecessor_label(arena, record), between, link,
                      str_contains(between, marks) ? (Str){0} : marks);
    }
    Phrase phrase = status ? status_language(status->text)->supersedes : ENGLISH.supersedes;
    return CONCAT(arena, str_of(phrase.before), link, str_of(phrase.after));
}

const char *succession_name_predecessor(Amendment *amendment, FileId older, FileId newer) {
    const Edge *edge = edge_between(amendment, older, newer);
    const Record *record = edge->from;
    const Census *census = snapshot_census(&amendment->snapshot, record);
    if (edge->claimed_by_source && supersede_is_stated(&amendment->check, edge, record))
        return NULL;
    bool keeps_keys =
        record->document.frontmatter.exists || census_is_most(census, census->with_frontmatter);
    const char *obstacle = NULL;
    if (record_stated_status(record) || keeps_keys || record_is_broken(record)) {
        obstacle =
            amendment_apply(amendment, newer, supersede_state(&amendment->check, edge, record));
        if (!obstacle || record->document.frontmatter.exists)
            return obstacle;
    }
    if (edge->claimed_by_source)
        return NULL;
    /* No field can be added beside its status, or it has none. */
    Str link = link_to(amendment, record, edge->to, KEY_SUPERSEDES);
    obstacle = link.len ? restate_add_line(amendment, newer,
                                           predecessor_line(amendment->arena, record, link))
                        : "no link to that file's name would read back";
    return obstacle || edge_between(amendment, older, newer)->claimed_by_source
               ? obstacle
               : "its form has no place for a predecessor";
}

/* Below a heading, what the status says can stay, with the news after it. */
static const char *append_successor(Amendment *amendment, const Edge *edge) {
    const Record *record = edge->to;
    const StatedStatus *status = record_status_in(record, IN_BODY);
    Str link = link_to(amendment, record, edge->from, KEY_SUPERSEDED_BY);
    if (!statement_has_lines(&record->document, status->statement) || link.len == 0 ||
        status->text.fault)
        return SAYS_MORE;
    Str text = CONCAT(amendment->arena, phrasing_superseded_by(amendment->arena, status->text),
                      link, str_of(status_language(status->text)->superseded_by.after));
    return amendment_edit(amendment, record_index(record),
                          (Edit){EDIT_ADD_ITEM,
                                 {.as_list = true},
                                 status->statement,
                                 .text = text,
                                 .item = status->statement->items.count - 1});
}

static const char *name_successor(Amendment *amendment, FileId older, FileId newer) {
    return amendment_apply(
        amendment, older,
        body_name_successor(&amendment->check, edge_between(amendment, older, newer)));
}

static const char *retire_on_one_line(Amendment *amendment, FileId older, FileId newer) {
    Str struck = {0};
    const char *obstacle = tail_take_off(amendment, older, &struck);
    obstacle = obstacle ? obstacle : name_successor(amendment, older, newer);
    return obstacle ? obstacle : tail_put_back(amendment, older, struck);
}

static const char *retire_in_body(Amendment *amendment, FileId older, FileId newer, Date day) {
    const Edge *edge = edge_between(amendment, older, newer);
    if (edge->claimed_by_target && record_status(edge->to) == STATUS_SUPERSEDED)
        return NULL;
    if (!name_successor(amendment, older, newer))
        return NULL;
    /* A repair does not overwrite an unknown word, or date a history's entry today; a command may.
     */
    StatusText superseded = status_read(STR("superseded"), edge->to->settings);
    const StatedStatus *status = record_stated_status(edge->to);
    bool keeps_its_words = status->text.has_tail && !status->text.fault;
    if ((keeps_its_words || status->text.relation == KEY_SUPERSEDES) &&
        tail_has_one_line(edge->to, status->statement))
        return retire_on_one_line(amendment, older, newer);
    if (keeps_its_words || restate_status(amendment, older, superseded, day))
        return append_successor(amendment, edge_between(amendment, older, newer));
    return name_successor(amendment, older, newer);
}

/* What else the status said is kept as a migration keeps it. */
static const char *retire_in_frontmatter(Amendment *amendment, FileId older, FileId newer) {
    const Check *check = &amendment->check;
    const Edge *edge = edge_between(amendment, older, newer);
    const Record *record = edge->to;
    const StatedStatus *status = record_stated_status(record);
    if (status && status->text.value == STATUS_SUPERSEDED &&
        (status->text.has_tail || !check->settings->convention.successor_in_status))
        return NULL;
    Restatement retirement = supersede_retire(check, edge);
    if (retirement.obstacle && status) {
        bool has_more = status->text.has_tail || status->text.relation == KEY_SUPERSEDES ||
                        (status->text.fault && status->text.fault != STATUS_UNFILLED);
        const Statement *note = record_value(record, KEY_STATUS_NOTE);
        if (has_more &&
            (note || status->text.relation || !statement_has_one_value(status->statement)))
            return retirement.obstacle;
        retirement = (Restatement){0};
        PUSH(amendment->arena, &retirement.edits,
             set_key(check_editor(check), record, KEY_STATUS,
                     retired_text(check_editor(check), record), VALUE_STRING));
        if (has_more)
            PUSH(amendment->arena, &retirement.edits,
                 set_key(check_editor(check), record, KEY_STATUS_NOTE,
                         statement_text(status->statement), VALUE_STRING));
        EACH (const Relation, relation, record->relations)
            if (relation->statement == status->statement &&
                relation_obstacle(check, record, relation))
                return NULL; /* It names a successor in words that cannot be written again. */
    }
    return amendment_apply(amendment, older, retirement);
}

/* A copy that says more than the key did would now contradict it. */
static const char *retire_copy(Amendment *amendment, FileId older, FileId newer) {
    const StatedStatus *copy = record_status_in(amendment_record(amendment, older), IN_BODY);
    return copy && copy->text.value && copy->text.value != STATUS_SUPERSEDED
               ? append_successor(amendment, edge_between(amendment, older, newer))
               : NULL;
}

const char *succession_retire(Amendment *amendment, FileId older, FileId newer, Date day) {
    const Record *record = amendment_record(amendment, older);
    const char *obstacle =
        record_stated_status(record)
            ? NULL
            : restate_status(amendment, older, status_read(STR("superseded"), record->settings),
                             day);
    if (obstacle)
        return obstacle;
    record = amendment_record(amendment, older);
    bool in_body = !statement_is_key(record_stated_status(record)->statement);
    const Edge *edge = edge_between(amendment, older, newer);
    bool has_key = !in_body || record_statement(record, KEY_SUPERSEDED_BY, IN_FRONTMATTER);
    if (has_key && amendment->check.settings->convention.inverse_key &&
        !supersede_is_stated(&amendment->check, edge, record))
        obstacle =
            amendment_apply(amendment, older, supersede_state(&amendment->check, edge, record));
    if (!obstacle)
        obstacle = in_body ? retire_in_body(amendment, older, newer, day)
                           : retire_in_frontmatter(amendment, older, newer);
    if (!obstacle && !in_body && retire_copy(amendment, older, newer))
        session_notice(amendment->session,
                       str_format(amendment->arena,
                                  "the body of %s still has the old status; edit it by hand",
                                  amendment_show(amendment, older)));
    return obstacle || record_status(amendment_record(amendment, older)) == STATUS_SUPERSEDED
               ? obstacle
               : "the rest of its status would overrule the new one; edit it by hand";
}
