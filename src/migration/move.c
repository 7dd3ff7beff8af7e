#include "migration/move.h"

#include "base/utf8.h"
#include "edit/keys.h"
#include "edit/supersession.h"
#include "record/values.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* The functions below return why the text must stay, if it must. */
typedef struct {
    Editor editor;
    const Record *record;
    const Statement *statement;
    FieldMove move;
} Mover;

static void mover_add(Mover *mover, const Record *record, Edit edit) {
    PUSH(mover->editor.arena, &mover->move.operations, (Operation){record_index(record), edit});
}

static void mover_set(Mover *mover, Key key, Str text, ValueType type) {
    mover_add(mover, mover->record, set_key(mover->editor, mover->record, key, text, type));
}

/* The key that a relation goes into; the repair rules mirror it later. */
typedef struct {
    const Record *holder; /* NULL if it is there already */
    Key key;
    const Record *target;
} Destination;

static Destination destination_of(const Mover *mover, const Relation *relation) {
    const Edge *edge = graph_edge_of(&mover->editor.snapshot->graph, mover->record, relation);
    if (key_is_inverse(relation->key) && mover->editor.snapshot->settings->convention.inverse_key)
        return (Destination){edge->in_inverse_key ? NULL : edge->to, relation->key, edge->from};
    return (Destination){edge->in_forward_key ? NULL : edge->from, edge->relation, edge->to};
}

static const char *obstacle_to(const Mover *mover, const Relation *relation) {
    const char *obstacle = relation_obstacle(mover->editor, mover->record, relation);
    Destination to = obstacle ? (Destination){0} : destination_of(mover, relation);
    if (!to.holder)
        return obstacle;
    if (record_is_broken(to.holder))
        return "names a record that cannot be edited";
    return addition_obstacle(mover->editor, to.holder, to.key, to.target)
               ? "may be in frontmatter already, under a name that is not clear"
               : NULL;
}

static bool could_leave(const Record *record, size_t offset) {
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields)
        if (span_holds(field->layout->lines, offset) && statement_is_metadata(field) &&
            !field->form->is_navigation)
            return true;
    return false;
}

/* Nothing in frontmatter can be clicked, and a reader of a retired record needs the way on. */
static bool is_the_way_on(const Mover *mover, const Relation *relation) {
    const Record *record = mover->record;
    if (!relation_links_to_successor(relation))
        return false;
    Viewpoint from = {mover->editor.arena, mover->editor.snapshot->catalog, record->identity};
    LinkList links = document_links(&record->document);
    EACH (const Link, link, links)
        if (link->kind != LINK_DEFINITION &&
            !could_leave(record, span_of(record->document.text, link->source).start) &&
            reference_resolve_link(&from, link->target).target == relation->reference.target)
            return false;
    return true;
}

/* All of the statement's relations, or none. */
static StayReason move_relations(Mover *mover) {
    Relations relations = record_relations_in(mover->record, mover->statement);
    StayReason stays = STAYS_NOT;
    EACH (const Relation, relation, relations) {
        if (key_is_foreign(relation->key)) /* The status that tells of it says more, and stays. */
            continue;
        const char *obstacle = obstacle_to(mover, relation);
        const Edge *edge = graph_edge_of(&mover->editor.snapshot->graph, mover->record, relation);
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
        if (stays == STAYS_REFERENCE || key_is_foreign(relation->key))
            continue;
        Destination to = destination_of(mover, relation);
        if (to.holder)
            mover_add(mover, to.holder, add_reference(mover->editor, to.holder, to.key, to.target));
    }
    return stays;
}

/* Each side names a record that the other does not. */
static bool disagrees(const Mover *mover, Relations relations) {
    Map in_body = {.arena = mover->editor.arena};
    bool adds = false;
    EACH (const Relation, relation, relations) {
        const Edge *edge = graph_edge_of(&mover->editor.snapshot->graph, mover->record, relation);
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

static StayReason move_relation(Mover *mover) {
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
    Editor editor = mover->editor;
    if (status.value != STATUS_SUPERSEDED || status.allowed)
        return status_write(editor.arena, editor.snapshot->settings, status);
    StrList successors = {0};
    Relations relations = record_relations_in(mover->record, mover->statement);
    EACH (const Relation, relation, relations)
        if (relation->key == KEY_SUPERSEDED_BY)
            PUSH(editor.arena, &successors,
                 successor_name(editor, mover->record,
                                editor.snapshot->records[relation->reference.target->index]));
    return superseded_by_text(editor, mover->record, successors);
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

static StayReason move_status(Mover *mover) {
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
        PUSH(mover->editor.arena, &mover->move.operations, *operation);
    bool names_nobody = own->text.relation && relations.count == 0;
    return stays == STAYS_NOT && (own->says_more || names_nobody) ? STAYS_SAYS_MORE : stays;
}

/* NULL for a field that a migration leaves in the body. */
static const char *key_for(const Mover *mover) {
    const Settings *settings = mover->editor.snapshot->settings;
    Key key = mover->statement->key;
    if (mover->statement->form->is_navigation ||
        (key_is_people(key) && settings->convention.daci == DACI_DROP) ||
        (key_is_inverse(key) && !settings->convention.inverse_key))
        return NULL;
    if (key == KEY_CUSTOM)
        return settings_own_label(settings, mover->statement->label)->key_name;
    return key_name_for(mover->editor, mover->record,
                        key_is_people(key) ? people_role(mover->record, key) : key);
}

static bool comment_has_arrived(const Record *record, Str comment) {
    return str_contains(str_span(record->document.text, record->document.frontmatter.yaml),
                        comment);
}

/* Even `<!-- optional -->`, which a record has no more use for. */
static StrList comments_of(const Mover *mover) {
    static Pattern comment = {.source = "(?s)<!--(.*?)-->"};
    Str lines = str_span(mover->record->document.text, mover->statement->layout->lines);
    StrList comments = {0};
    for (Match match; pattern_next(&comment, &lines, &match);)
        for (Str rest = str_trim(match.group[1]); rest.len;)
            PUSH(mover->editor.arena, &comments, str_trim(str_cut(&rest, '\n')));
    return comments;
}

/* A template's value is no value, so it goes word for word, as a string. */
static StayReason move_placeholder(Mover *mover) {
    Arena *arena = mover->editor.arena;
    const Statement *field = mover->statement;
    if (!mover->move.key)
        return STAYS_UNCLEAR;
    bool is_whole = field->items.count <= 1 && !field->layout->has_more;
    Str value = is_whole ? statement_text(field) : (Str){0};
    StrList comments = is_whole ? comments_of(mover) : (StrList){0};
    /* These sites fail their build on a `date` that is none. */
    if (value.len && field->key == KEY_DATE &&
        snapshot_tool(mover->editor.snapshot, mover->record, TOOL_READS_DATE_KEY)) {
        PUSH(arena, &comments, value);
        value = (Str){0};
    }
    Str comment = str_join(arena, comments, "; ");
    if (!utf8_is_valid(value) || !utf8_is_valid(comment) || !scalar_is_printable(comment))
        return STAYS_UNCLEAR;
    const Statement *key = document_key(&mover->record->document, str_of(mover->move.key));
    if (key)
        return is_whole && (!value.len || str_equal(statement_text(key), value)) &&
                       comment_has_arrived(mover->record, comment)
                   ? STAYS_NOT
                   : STAYS_DISAGREES;
    bool as_list = field->key == KEY_TAGS && value.len;
    mover_add(mover, mover->record,
              (Edit){.kind = as_list ? EDIT_ADD_ITEM : EDIT_SET_VALUE,
                     .manner.as_list = as_list,
                     .key = mover->move.key,
                     .text = value,
                     .comment = comment});
    return is_whole ? STAYS_NOT : STAYS_SAYS_MORE;
}

enum { WORDS_IN_A_NAME = 8, WORDS_IN_A_DOMAIN = 4 };

static StayReason move_date(Mover *mover) {
    const Record *record = mover->record;
    DateOrder order = mover->record->settings->date_order;
    Date date = date_read(statement_text(mover->statement), order);
    if (!date_is_real(date))
        return STAYS_UNCLEAR;
    /* Hugo fails on a time without seconds, so only the day of such a date is copied. */
    bool is_portable = date_is_portable(date);
    bool says_more = !is_portable || date.tail.len || mover->statement->items.count > 1;
    EACH (const Statement, other, record->document.statements) {
        if (other->key != KEY_DATE || other == mover->statement || statement_is_blank(other))
            continue;
        Date theirs = date_read(statement_text(other), order);
        if (date_number(theirs) != date_number(date))
            return STAYS_DISAGREES;
        says_more |= date.time.len && !str_equal(date.time, theirs.time);
    }
    if (!statement_is_key(record_value(record, KEY_DATE)))
        mover_set(mover, KEY_DATE,
                  (is_portable ? date_day_and_time : date_day)(mover->editor.arena, date),
                  VALUE_DATE);
    return says_more ? STAYS_SAYS_MORE : STAYS_NOT;
}

/* Frontmatter is UTF-8, and a reference-style link or a footnote means nothing there. */
static bool can_stand_in_frontmatter(Str text) {
    return utf8_is_valid(text) && !is_placeholder(text) && !str_contains(text, STR("][")) &&
           !str_contains(text, STR("[^"));
}

/* Not a sentence, an image, or another field on the same line. In a bullet of its own, a name may
 * have a role after a colon. */
static bool is_a_name(Str text, bool is_bullet) {
    Str outside_remarks = str_slice(text, 0, str_until(text, "(<"));
    Str last_word = str_from(text, str_find_last(text, ' ') + 1);
    bool ends_a_sentence = str_count_words(text) > 2 && is_lower(str_at(last_word, 0)) &&
                           str_last(text) == '.' && last_word.len > STR("al.").len;
    bool holds_a_label = (!is_bullet && str_contains(outside_remarks, STR(": "))) ||
                         str_contains(text, STR(":**")) || str_contains(text, STR(" | ")) ||
                         str_contains(text, STR("<br")) || str_last(text) == ':';
    Str first_word = str_slice(text, 0, str_until(text, " "));
    bool points_elsewhere = first_word.len < text.len &&
                            (IS_LISTED(first_word, to_come) || IS_LISTED(first_word, no_people) ||
                             IS_LISTED(first_word, nothing));
    return can_stand_in_frontmatter(text) && !points_elsewhere && !holds_a_label &&
           !ends_a_sentence && !str_contains(text, STR("![")) &&
           str_count_words(outside_remarks) <= WORDS_IN_A_NAME;
}

static StrList names_of(const Mover *mover, const Statement *statement) {
    bool by_spaces = statement->key == KEY_TAGS && !statement_is_key(statement) &&
                     snapshot_tool(mover->editor.snapshot, mover->record, TOOL_READS_FIELD_LIST);
    return names_in(mover->editor.arena, statement,
                    by_spaces ? PARTED_BY_SPACES_TOO : PARTED_BY_COMMAS);
}

static StayReason move_values(Mover *mover, const Statement *existing, StrList values,
                              bool as_list) {
    Arena *arena = mover->editor.arena;
    if (values.count > FIELD_MAX_VALUES)
        return STAYS_TOO_MANY;
    if (existing && !statement_is_blank(existing)) {
        bool agree =
            names_agree(arena, names_of(mover, mover->statement), names_of(mover, existing));
        return agree ? STAYS_NOT : STAYS_DISAGREES;
    }
    EACH (const Str, value, values)
        mover_add(mover, mover->record,
                  (Edit){.kind = EDIT_ADD_ITEM,
                         .statement = existing,
                         .key = mover->move.key,
                         .text = *value,
                         .manner.as_list = as_list,
                         .manner.replaces = true,
                         .manner.in_order = true});
    return STAYS_NOT;
}

static StayReason move_names(Mover *mover, const Statement *existing) {
    const Statement *statement = mover->statement;
    StrList names = names_of(mover, statement);
    if (statement->layout->has_more || is_placeholder(statement_text(statement)))
        return STAYS_UNCLEAR;
    EACH (const Str, name, names)
        if (!is_a_name(*name, statement->layout->listed && key_is_people(statement->key)))
            return STAYS_UNCLEAR;
    return move_values(mover, existing, names, true);
}

static StayReason move_people(Mover *mover, Key key) {
    const Record *record = mover->record;
    Key role = people_role(record, key);
    const Statement *existing = NULL;
    bool outranked = false;
    EACH (const Statement, other, record->document.statements) {
        Key theirs = other->key;
        if (!key_is_people(theirs) || people_role(record, theirs) != role)
            continue;
        if (statement_is_key(other) && (!existing || statement_is_blank(existing)))
            existing = other;
        outranked |= (key == KEY_APPROVERS || key == KEY_CONTRIBUTORS) && theirs != key &&
                     !statement_is_blank(other);
    }
    if (outranked && (!existing || statement_is_blank(existing)))
        return STAYS_DISAGREES;
    return move_names(mover, existing);
}

static StayReason move_text(Mover *mover, Key key) {
    const Statement *statement = mover->statement;
    StrList values = {0};
    EACH (const Item, item, statement->items) {
        PUSH(mover->editor.arena, &values, without_brackets(item->text));
        if (!can_stand_in_frontmatter(item->text) || statement->layout->has_more)
            return STAYS_UNCLEAR;
    }
    if (key == KEY_DOMAIN &&
        (values.count > 1 || str_count_words(statement_text(statement)) > WORDS_IN_A_DOMAIN))
        return STAYS_UNCLEAR;
    const Statement *existing =
        key == KEY_DOMAIN ? record_statement(mover->record, key, IN_FRONTMATTER)
                          : document_key(&mover->record->document, str_of(mover->move.key));
    return move_values(mover, existing, values, false);
}

static StayReason move_value(Mover *mover, Key key) {
    if (key_is_people(key) && !mover->move.key)
        return STAYS_PEOPLE;
    if (statement_is_blank(mover->statement))
        return STAYS_NOT;
    if (key_is_relation(key)) {
        mover->move.key = NULL; /* Its additions merge with those of other fields. */
        return move_relation(mover);
    }
    if (key == KEY_STATUS)
        return move_status(mover);
    if (key == KEY_DATE)
        return move_date(mover);
    if (key == KEY_TAGS)
        return move_names(mover, record_statement(mover->record, key, IN_FRONTMATTER));
    return key_is_people(key) ? move_people(mover, key) : move_text(mover, key);
}

/* It goes with the first new key of this record. */
static StayReason move_comment(Mover *mover, Str comment) {
    EACH (Operation, operation, mover->move.operations) {
        if (operation->file == record_index(mover->record) && !operation->edit.statement &&
            scalar_is_printable(comment) && utf8_is_valid(comment)) {
            operation->edit.comment = comment;
            return STAYS_NOT;
        }
    }
    return comment_has_arrived(mover->record, CONCAT(mover->editor.arena, STR("# "), comment))
               ? STAYS_NOT
               : STAYS_SAYS_MORE;
}

FieldMove move_plan(Editor editor, const Record *record, const Statement *statement) {
    Mover mover = {editor, record, statement, {.statement = statement}};
    mover.move.key = key_for(&mover);
    StayReason stays =
        record->is_template ? move_placeholder(&mover) : move_value(&mover, statement->key);
    if (stays == STAYS_NOT && statement->layout->has_more)
        stays = STAYS_SAYS_MORE;
    if (stays == STAYS_NOT && statement->layout->comment.len && !record->is_template)
        stays = move_comment(&mover, statement->layout->comment);
    mover.move.stays = stays;
    return mover.move;
}
