/* Moves relations, and the status, which may hold some. */
#include "rules/mover.h"

#include "forms/form.h"
#include "record/values.h"
#include "rules/relations.h"
#include "words/decoration.h"

/* The key that a relation goes into; the repair rules mirror it later. */
typedef struct {
    const Record *holder; /* NULL if it is there already */
    Key key;
    const Record *target;
} Destination;

static Destination destination_of(const Mover *mover, const Relation *relation) {
    const Edge *edge = graph_edge_of(mover->check->graph, mover->record, relation);
    if (key_is_inverse(relation->key) && mover->check->settings->convention.inverse_key)
        return (Destination){edge->in_inverse_key ? NULL : edge->to, relation->key, edge->from};
    return (Destination){edge->in_forward_key ? NULL : edge->from, edge->relation, edge->to};
}

static const char *obstacle_to(const Mover *mover, const Relation *relation) {
    const char *obstacle = relation_obstacle(mover->check, mover->record, relation);
    Destination to = obstacle ? (Destination){0} : destination_of(mover, relation);
    if (!to.holder)
        return obstacle;
    if (record_is_broken(to.holder))
        return "names a record that cannot be edited";
    return addition_obstacle(check_editor(mover->check), to.holder, to.key, to.target)
               ? "may be in frontmatter already, under a name that is not clear"
               : NULL;
}

static bool could_leave(const Record *record, size_t offset) {
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields)
        if (span_holds(field->layout->lines, offset) && field->key != KEY_OTHER &&
            !field->form->is_navigation)
            return true;
    return false;
}

static bool prose_links_to(const Mover *mover, Arena *scratch, const Identity *target) {
    const Record *record = mover->record;
    Viewpoint from = {scratch, mover->check->snapshot->catalog, record->identity};
    LinkList links = document_links(&record->document);
    EACH (const Link, link, links)
        if (link->kind != LINK_DEFINITION &&
            !could_leave(record, span_of(record->document.text, link->source).start) &&
            reference_resolve_link(&from, link->target).target == target)
            return true;
    return false;
}

/* Nothing in frontmatter can be clicked, and a reader of a retired record needs the way on. */
static bool is_the_way_on(const Mover *mover, const Relation *relation) {
    Arena scratch = {0};
    bool is_only_link = relation_links_to_successor(relation) &&
                        !prose_links_to(mover, &scratch, relation->reference.target);
    arena_free(&scratch);
    return is_only_link;
}

/* All of the statement's relations, or none. */
static StayReason move_relations(Mover *mover) {
    Relations relations = record_relations_in(mover->record, mover->statement);
    StayReason stays = STAYS_NOT;
    EACH (const Relation, relation, relations) {
        const char *obstacle = obstacle_to(mover, relation);
        const Edge *edge = graph_edge_of(mover->check->graph, mover->record, relation);
        if (obstacle && key_is_supersession(relation->key) && !(edge && edge->in_frontmatter) &&
            !is_placeholder(relation->reference.text) && !mover->move.stuck) {
            mover->move.stuck = relation;
            mover->move.obstacle = obstacle;
        }
        if (obstacle)
            stays = STAYS_REFERENCE;
        else if (stays == STAYS_NOT && relation->reference.remark != REMARK_NONE)
            stays = STAYS_SAYS_MORE;
        else if (stays == STAYS_NOT && is_the_way_on(mover, relation))
            stays = STAYS_LINKED;
    }
    EACH (const Relation, relation, relations) {
        Destination to =
            stays == STAYS_REFERENCE ? (Destination){0} : destination_of(mover, relation);
        if (to.holder)
            mover_add(mover, to.holder,
                      add_reference(check_editor(mover->check), to.holder, to.key, to.target));
    }
    return stays;
}

/* Each side names a record that the other does not. */
static bool disagrees(const Mover *mover, Relations relations) {
    Map in_body = {.arena = mover->check->arena};
    bool adds = false;
    EACH (const Relation, relation, relations) {
        const Edge *edge = graph_edge_of(mover->check->graph, mover->record, relation);
        adds |= edge && !edge->in_frontmatter;
        if (edge)
            map_add(&in_body, relation->reference.target->path);
    }
    relations = record_relations_in(
        mover->record, record_statement(mover->record, mover->statement->key, IN_FRONTMATTER));
    EACH (const Relation, relation, relations)
        if (adds &&
            !(relation->reference.target && map_get(&in_body, relation->reference.target->path)))
            return true;
    return false;
}

StayReason move_relation(Mover *mover) {
    Relations relations = record_relations_in(mover->record, mover->statement);
    if (relations.count == 0)
        return STAYS_UNCLEAR;
    if (mover->statement->form->is_navigation || !disagrees(mover, relations))
        return move_relations(mover);
    mover->move.stuck = key_is_supersession(mover->statement->key) ? relations.items : NULL;
    mover->move.obstacle = "is not what frontmatter says";
    return STAYS_DISAGREES;
}

static Str status_text(const Mover *mover, StatusText status) {
    Check *check = mover->check;
    if (status.value != STATUS_SUPERSEDED || status.allowed)
        return status_write(check->arena, check->settings, status);
    StrList successors = {0};
    Relations relations = record_relations_in(mover->record, mover->statement);
    EACH (const Relation, relation, relations)
        if (relation->key == KEY_SUPERSEDED_BY)
            PUSH(check->arena, &successors,
                 successor_name(check_editor(check), mover->record,
                                check_record_of(check, relation->reference.target)));
    return superseded_text(check_editor(check), successors);
}

/* In the status, or in a field of its own. */
static bool has_stuck_successor(const Mover *mover, StayReason of_own_relations) {
    EACH (const Relation, relation, mover->record->relations)
        if (relation->key == KEY_SUPERSEDED_BY && relation->origin == ORIGIN_BODY &&
            (relation->statement == mover->statement
                 ? of_own_relations == STAYS_REFERENCE
                 : obstacle_to(mover, relation) && !is_placeholder(relation->reference.text)))
            return true;
    return false;
}

static bool is_contradicted(const Record *record, StatusText own) {
    EACH (const StatedStatus, other, record->statuses)
        if (own.value && (other->text.value || other->text.fault) &&
            !status_agrees(own, other->text))
            return true;
    const Statement *completed = record_value(record, KEY_COMPLETED);
    return own.completed && completed && truth_of(completed) != TRUTH_TRUE;
}

StayReason move_status(Mover *mover) {
    const Record *record = mover->record;
    const StatedStatus *own = record->statuses.items;
    while (own->statement != mover->statement)
        own++;
    if (own->text.fault)
        return STAYS_UNCLEAR;
    if (is_contradicted(record, own->text))
        return STAYS_DISAGREES;

    /* The status comes first in the block, but whether it moves depends on its relations. */
    Mover for_relations = *mover;
    StayReason stays = move_relations(&for_relations);
    mover->move.stuck = for_relations.move.stuck;
    mover->move.obstacle = for_relations.move.obstacle;
    Relations relations = record_relations_in(record, own->statement);
    if (own->text.value == STATUS_SUPERSEDED && has_stuck_successor(mover, stays))
        return STAYS_REFERENCE; /* A bare `superseded` would hide where the successor is. */

    if (own->text.value && !record_status_in(record, IN_FRONTMATTER))
        mover_set(mover, KEY_STATUS, status_text(mover, own->text), VALUE_STRING);
    if (own->text.completed && !record_value(record, KEY_COMPLETED))
        mover_set(mover, KEY_COMPLETED, STR("true"), VALUE_BOOLEAN);
    EACH (const Operation, operation, for_relations.move.operations)
        PUSH(mover->check->arena, &mover->move.operations, *operation);
    bool names_nobody = own->text.relation && relations.count == 0;
    return stays == STAYS_NOT && (own->says_more || names_nobody) ? STAYS_SAYS_MORE : stays;
}
