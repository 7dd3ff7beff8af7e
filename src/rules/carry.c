#include "rules/carry.h"

#include "base/utf8.h"
#include "record/decoration.h"
#include "record/values.h"
#include "rules/links.h"

enum { WORDS_IN_A_NAME = 8, WORDS_IN_A_DOMAIN = 4 };

typedef struct {
    Check *check;
    const Record *record;
    const Field *field;
    Carriage carriage;
} Carrier;

static void add(Carrier *carrier, const Record *record, Edit edit) {
    PUSH(carrier->check->arena, &carrier->carriage.operations, (Operation){record, edit});
}

static void set(Carrier *carrier, Key key, Str text, ValueType type) {
    add(carrier, carrier->record, set_value(carrier->check, carrier->record, key, text, type));
}

/* Each link goes into the key where the settings keep it; the repair rules mirror it later. */
static void store_link(Carrier *carrier, const Link *link) {
    Check *check = carrier->check;
    const Edge *edge = graph_edge_of(check->graph, carrier->record, link);
    bool inverse =
        key_is_inverse(link->key) && check->settings->convention.inverse_key != INVERSE_NONE;
    if (inverse && !edge->in_inverse_key)
        add(carrier, edge->to, add_reference(check, edge->to, link->key, edge->from));
    else if (!inverse && !edge->in_forward_key)
        add(carrier, edge->from, add_reference(check, edge->from, edge->relation, edge->to));
}

/* All of the field's links, or none. */
static Kept carry_links(Carrier *carrier) {
    Check *check = carrier->check;
    LinkRange links = record_links_in(carrier->record, carrier->field);
    Kept kept = KEPT_NOT;
    EACH (const Link, link, links) {
        const char *obstacle = link_obstacle(check, carrier->record, link);
        const Edge *edge = graph_edge_of(check->graph, carrier->record, link);
        if (!obstacle && check->settings->convention.inverse_key == INVERSE_NONE &&
            record_is_broken(edge->from))
            obstacle = "names a record that cannot be edited";
        if (obstacle && key_is_supersession(link->key) && !(edge && edge->in_frontmatter) &&
            !is_placeholder(link->reference.text) && !carrier->carriage.stuck) {
            carrier->carriage.stuck = link;
            carrier->carriage.obstacle = obstacle;
        }
        if (obstacle)
            kept = KEPT_REFERENCE;
        else if (link->reference.remark != REMARK_NONE && kept == KEPT_NOT)
            kept = KEPT_SAYS_MORE;
    }
    if (kept != KEPT_REFERENCE)
        EACH (const Link, link, links)
            store_link(carrier, link);
    return kept;
}

/* Each side names a record that the other does not. */
static bool relation_disagrees(const Carrier *carrier, Key key) {
    const Field *existing = record_field(carrier->record, key, IN_FRONTMATTER);
    Map in_body = {.arena = carrier->check->arena};
    bool adds = false;
    LinkRange links = record_links_in(carrier->record, carrier->field);
    EACH (const Link, link, links) {
        const Edge *edge = graph_edge_of(carrier->check->graph, carrier->record, link);
        adds |= edge && !edge->in_frontmatter;
        if (edge)
            map_add(&in_body, link->reference.target->path);
    }
    links = record_links_in(carrier->record, existing);
    EACH (const Link, link, links)
        if (adds && !(link->reference.target && map_get(&in_body, link->reference.target->path)))
            return true;
    return false;
}

static Kept carry_relation(Carrier *carrier, Key key) {
    LinkRange links = record_links_in(carrier->record, carrier->field);
    if (links.count == 0)
        return KEPT_UNCLEAR;
    if (carrier->field->form == FORM_LINK || !relation_disagrees(carrier, key))
        return carry_links(carrier);
    carrier->carriage.stuck = key_is_supersession(key) ? links.items : NULL;
    carrier->carriage.obstacle = "is not what frontmatter says";
    return KEPT_DISAGREES;
}

static Str status_text(const Carrier *carrier, StatusText status, Kept links_kept) {
    Check *check = carrier->check;
    if (status.value != STATUS_SUPERSEDED || status.allowed)
        return status_write(check->arena, check->settings, status);
    StrList successors = {0};
    LinkRange links = record_links_in(carrier->record, carrier->field);
    EACH (const Link, link, links)
        if (link->key == KEY_SUPERSEDED_BY && links_kept != KEPT_REFERENCE)
            PUSH(check->arena, &successors,
                 reference_to(check, carrier->record,
                              graph_edge_of(check->graph, carrier->record, link)->from));
    return superseded_text(check, successors);
}

static Kept carry_status(Carrier *carrier) {
    const Record *record = carrier->record;
    const StatusField *own = record->statuses.items;
    while (own->field != carrier->field)
        own++;
    if (own->text.fault)
        return KEPT_UNCLEAR;
    EACH (const StatusField, other, record->statuses)
        if (own->text.value && (other->text.value || other->text.fault) &&
            !status_agrees(own->text, other->text))
            return KEPT_DISAGREES;
    const Field *completed = record_value(record, KEY_COMPLETED);
    if (own->text.completed && completed && truth_of(completed) != TRUTH_TRUE)
        return KEPT_DISAGREES;

    /* The status comes first in the block, but its text depends on how the links fare. */
    Carrier for_links = *carrier;
    Kept kept = carry_links(&for_links);
    carrier->carriage.stuck = for_links.carriage.stuck;
    carrier->carriage.obstacle = for_links.carriage.obstacle;
    if (own->text.value && !record_status_in(record, IN_FRONTMATTER))
        set(carrier, KEY_STATUS, status_text(carrier, own->text, kept), VALUE_STRING);
    if (own->text.completed && !completed)
        set(carrier, KEY_COMPLETED, STR("true"), VALUE_BOOLEAN);
    EACH (const Operation, operation, for_links.carriage.operations)
        add(carrier, operation->record, operation->edit);
    bool names_nobody = own->text.relation && record_links_in(record, own->field).count == 0;
    return kept == KEPT_NOT && (own->says_more || names_nobody) ? KEPT_SAYS_MORE : kept;
}

static Kept carry_date(Carrier *carrier) {
    const Record *record = carrier->record;
    DateOrder order = carrier->check->settings->date_order;
    Date date = date_read(field_text(carrier->field), order);
    if (!date_is_real(date))
        return KEPT_UNCLEAR;
    bool says_more = date.tail.len || carrier->field->items.count > 1;
    EACH (const Field, other, record->document.fields) {
        if (record_key(record, other) != KEY_DATE || other == carrier->field ||
            field_is_blank(other))
            continue;
        Date theirs = date_read(field_text(other), order);
        if (date_number(theirs) != date_number(date))
            return KEPT_DISAGREES;
        says_more |= date.time.len && !str_equal(date.time, theirs.time);
    }
    if (field_in_body(record_value(record, KEY_DATE)))
        set(carrier, KEY_DATE, date_day_and_time(carrier->check->arena, date), VALUE_DATE);
    return says_more ? KEPT_SAYS_MORE : KEPT_NOT;
}

/* Frontmatter is UTF-8, and a reference-style link means nothing there. */
static bool can_stand_in_frontmatter(Str text) {
    return utf8_is_valid(text) && !is_placeholder(text) && !str_contains(text, STR("]["));
}

/* Not a sentence, an image, or another field on the same line. */
static bool is_a_name(Str text) {
    Str outside_remarks = str_slice(text, 0, str_until(text, "(<"));
    Str last_word = str_from(text, str_find_last(text, ' ') + 1);
    bool ends_a_sentence = str_count_words(text) > 2 && is_lower(str_at(last_word, 0)) &&
                           str_last(text) == '.' && last_word.len > STR("al.").len;
    bool holds_a_label = str_contains(outside_remarks, STR(": ")) ||
                         str_contains(text, STR(":**")) || str_contains(text, STR(" | ")) ||
                         str_contains(text, STR("<br")) || str_last(text) == ':';
    return can_stand_in_frontmatter(text) && !holds_a_label && !ends_a_sentence &&
           !str_contains(text, STR("![")) && str_count_words(outside_remarks) <= WORDS_IN_A_NAME;
}

static Kept carry_values(Carrier *carrier, const Field *existing, StrList values, bool as_list) {
    Arena *arena = carrier->check->arena;
    if (existing && !field_is_blank(existing)) {
        bool agree = names_agree(arena, names_in(arena, carrier->field), names_in(arena, existing));
        return agree ? KEPT_NOT : KEPT_DISAGREES;
    }
    EACH (const Str, value, values)
        add(carrier, carrier->record,
            (Edit){.kind = EDIT_ADD_ITEM,
                   .field = existing,
                   .key = carrier->carriage.key,
                   .text = *value,
                   .as_list = as_list,
                   .replaces = true,
                   .in_order = true});
    return KEPT_NOT;
}

static Kept carry_names(Carrier *carrier, const Field *existing) {
    const Field *field = carrier->field;
    StrList names = names_in(carrier->check->arena, field);
    if (field->layout->has_more || is_placeholder(field_text(field)))
        return KEPT_UNCLEAR;
    EACH (const Str, name, names)
        if (!is_a_name(*name))
            return KEPT_UNCLEAR;
    return carry_values(carrier, existing, names, true);
}

static Kept carry_people(Carrier *carrier, Key key) {
    const Record *record = carrier->record;
    Key role = people_role(record, key);
    const Field *existing = NULL;
    bool outranked = false;
    EACH (const Field, other, record->document.fields) {
        Key theirs = record_key(record, other);
        if (!key_is_people(theirs) || people_role(record, theirs) != role)
            continue;
        if (!field_in_body(other) && (!existing || field_is_blank(existing)))
            existing = other;
        outranked |= (key == KEY_APPROVERS || key == KEY_CONTRIBUTORS) && theirs != key &&
                     !field_is_blank(other);
    }
    carrier->carriage.key = key_name(role);
    if (outranked && (!existing || field_is_blank(existing)))
        return KEPT_DISAGREES;
    /* A DACI set whose approver has moved is no longer recognised, but its contributors were
     * copied. */
    const Field *consulted =
        role == KEY_CONTRIBUTORS ? record_field(record, KEY_CONSULTED, IN_FRONTMATTER) : NULL;
    if (consulted && !field_is_blank(consulted) && carry_names(carrier, consulted) == KEPT_NOT)
        return KEPT_NOT;
    return carry_names(carrier, existing);
}

static Kept carry_text(Carrier *carrier, Key key) {
    const Field *field = carrier->field;
    StrList values = {0};
    EACH (const Item, item, field->items) {
        PUSH(carrier->check->arena, &values, without_brackets(item->text));
        if (!can_stand_in_frontmatter(item->text) || field->layout->has_more)
            return KEPT_UNCLEAR;
    }
    if (key == KEY_DOMAIN &&
        (values.count > 1 || str_count_words(field_text(field)) > WORDS_IN_A_DOMAIN))
        return KEPT_UNCLEAR;
    const Field *existing = key == KEY_DOMAIN ? record_field(carrier->record, key, IN_FRONTMATTER)
                                              : document_field(&carrier->record->document,
                                                               str_of(carrier->carriage.key));
    return carry_values(carrier, existing, values, false);
}

static Kept carry(Carrier *carrier, Key key) {
    const Settings *settings = carrier->check->settings;
    if (key_is_people(key) && settings->convention.daci == DACI_DROP)
        return KEPT_PEOPLE;
    if (field_is_blank(carrier->field))
        return KEPT_NOT;
    if (key_is_relation(key))
        return carry_relation(carrier, key);
    carrier->carriage.key =
        key == KEY_CUSTOM ? settings_label(settings, carrier->field->key)->key_name : key_name(key);
    if (key == KEY_STATUS)
        return carry_status(carrier);
    if (key == KEY_DATE)
        return carry_date(carrier);
    if (key == KEY_TAGS)
        return carry_names(carrier, record_field(carrier->record, key, IN_FRONTMATTER));
    return key_is_people(key) ? carry_people(carrier, key) : carry_text(carrier, key);
}

Carriage carry_field(Check *check, const Record *record, const Field *field) {
    Carrier carrier = {check, record, field, {.field = field}};
    Kept kept = carry(&carrier, record_key(record, field));
    carrier.carriage.kept = kept == KEPT_NOT && field->layout->has_more ? KEPT_SAYS_MORE : kept;
    return carrier.carriage;
}
