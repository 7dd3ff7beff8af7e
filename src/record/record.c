#include "record/record.h"

#include "base/utf8.h"
#include "markdown/link.h"
#include "record/unread_status.h"
#include "status/supersession.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* Thousands of items may share a line. */
enum { REACH_OF_A_COMMENT = 1024 };

typedef struct {
    Arena *arena;
    Arena *scratch;
    Record *record;
    Viewpoint from;
    VEC(Relation) relations;
    VEC(StatedStatus) statuses;
} RecordReading;

/* A comment on the item's line, or the item below it, may say that only a part is meant. */
static bool is_limited_nearby(RecordReading *reading, const Statement *statement, size_t item) {
    Str below = item + 1 < statement->items.count && !statement_is_key(statement)
                    ? statement->items.items[item + 1].text
                    : (Str){0};
    bool is_remark = below.len && !opens_with_reference(below) && !str_has_any(below, "[") &&
                     (statement->key != KEY_STATUS || is_lower(str_at(below, 0)));
    size_t end = statement->items.items[item].span.end;
    Str comment = statement_comment(
        statement, str_slice(reading->record->document.text, 0, end + REACH_OF_A_COMMENT), end);
    return (comment.len && speaks_of_a_limit(comment, (Str){0})) ||
           (is_remark && speaks_of_a_limit(below, (Str){0}));
}

/* People go on to say what they amend, and what stands: in "X: the limit. Y and Z still hold", the
 * list has ended with X. */
static ReferenceList without_later_prose(ReferenceList references) {
    static Pattern prose = {.source = "^(?![\\s*_]*\\([^()]*+\\)[\\s*_]*$)[^\\pL]*\\pL"};
    for (size_t i = 1; i < references.count; i++)
        if (!reference_is_ours(&references.items[i - 1]) ||
            pattern_find(&prose, references.items[i - 1].qualifier, NULL))
            references.count = i;
    return references;
}

static void add_relations(RecordReading *reading, Statement *statement, RelationText text,
                          Origin origin) {
    bool is_key = statement_is_key(statement);
    Viewpoint from = reading->from;
    from.definitions = is_key ? (LinkList){0} : from.definitions;
    ReferenceList references = references_read(&from, text.references);
    if (key_is_amendment(text.key) && (!is_key || origin == ORIGIN_STATUS)) {
        references = without_later_prose(references);
        origin = ORIGIN_FOREIGN;
    }
    bool is_limited =
        key_is_supersession(text.key) && (is_limited_nearby(reading, statement, text.item) ||
                                          partial_supersession(statement->label));
    EACH (Reference, reference, references) {
        *reference = is_limited ? reference_limited(*reference) : *reference;
        /* In `- ADR-0012: caching only`, the other scalars are the qualifier. */
        if (statement->shape == SHAPE_MAPPING && origin != ORIGIN_STATUS &&
            statement->key != KEY_LINKS) {
            if (!reference_is_ours(reference))
                continue;
            reference->remark = REMARK_QUALIFIER;
        }
        reading->record->has_doubtful_reference |= reference->candidates != NULL;
        if (reference->candidates)
            reference->candidates =
                arena_copy(reading->arena, reference->candidates, sizeof(Lookup));
        if (reference->syntax == SYNTAX_DEFINED_LINK && !is_key)
            statement->layout->pinned = true; /* Its definition would be left behind, unused. */
        PUSH(reading->scratch, &reading->relations,
             (Relation){text.key, is_key ? origin : ORIGIN_BODY, statement, text.item, *reference});
    }
}

static bool is_tentative(const Statement *statement) {
    return statement->layout && statement->layout->tentative;
}

/* `Status: Frozen for the release` is the document's state, if a section gives the decision's.
 * `Status: Withdrawn` may well overrule that. */
static bool is_documents_state(RecordReading *reading, const StatedStatus *status) {
    const Record *record = reading->record;
    const Statement *own = status->statement;
    Str text = without_decoration(statement_text(own));
    if (status->text.fault != STATUS_UNKNOWN_WORD || statement_is_key(own) ||
        own->form == &form_section || LISTED_LENGTH(text, ANY_LANGUAGE, other_statuses) ||
        LISTED_LENGTH(text, ANY_LANGUAGE, reversals) || status_is_mentioned(text, STATUS_NONE))
        return false;
    EACH (const Statement, other, record->document.statements)
        if (other->key == KEY_STATUS && other->form == &form_section)
            return status_is_standard(
                status_read_first_word(statement_text(other), record->settings).value);
    return false;
}

/* These return whether the statement holds a valid value. */

static bool read_status(RecordReading *reading, Statement *statement) {
    if (statement_is_blank(statement))
        return false;
    RelationTextList texts = {0};
    StatedStatus status = stated_status_read(reading->scratch, reading->record->document.text,
                                             statement, reading->record->settings, &texts);
    if (!texts.count && is_documents_state(reading, &status))
        statement->layout->tentative = true;
    if ((status.text.fault || status.text.runs_on) && is_tentative(statement))
        return false;
    size_t first = reading->relations.count;
    EACH (const RelationText, text, texts)
        add_relations(reading, statement, *text, ORIGIN_STATUS);

    /* A template's leftover or a partial supersession overrules nothing for certain. */
    for (size_t i = first; status.rests_on_link && i < reading->relations.count; i++) {
        const Relation *relation = &reading->relations.items[i];
        if (relation->item == status.item && (relation->reference.kind != REFERENCE_RESOLVED ||
                                              relation->reference.remark == REMARK_QUALIFIER))
            status.text = (StatusText){.fault = STATUS_SECOND};
    }
    PUSH(reading->scratch, &reading->statuses, status);
    return true;
}

/* What it says of other records still holds. Of a note in a key only amendments count: a
 * supersession there has gone into a key of its own. */
static bool read_previous_status(RecordReading *reading, Statement *statement) {
    RelationTextList texts = {0};
    if (!statement_is_blank(statement))
        stated_status_read(reading->scratch, reading->record->document.text, statement,
                           reading->record->settings, &texts);
    EACH (const RelationText, text, texts)
        if (statement_is_key(statement) ? key_is_amendment(text->key) : !text->retires)
            add_relations(reading, statement, *text, ORIGIN_STATUS);
    return false;
}

static bool read_relation(RecordReading *reading, Statement *statement) {
    size_t first = reading->relations.count;
    for (size_t i = 0; i < statement->items.count; i++)
        add_relations(
            reading, statement,
            (RelationText){key_meaning(statement->key), i, statement->items.items[i].text},
            key_is_foreign(statement->key) ? ORIGIN_FOREIGN : ORIGIN_KEY);
    bool valid =
        reading->relations.count > first && reading->relations.items[first].reference.target;
    if (!valid && is_tentative(statement))
        reading->relations.count = first;
    return valid;
}

/* `links: [{target: 2, kind: supersededby}]`, of adrs. The items are the scalars in order, so a
 * link is whole once it has shown both keys. */
static void read_links(RecordReading *reading, Statement *statement) {
    RelationText link = {0};
    bool has_kind = false;
    for (size_t i = 0; statement->shape == SHAPE_MAPPING && i + 1 < statement->items.count;
         i += 2) {
        Str name = statement->items.items[i].text;
        Str value = statement->items.items[i + 1].text;
        if (str_is(name, "target"))
            link = (RelationText){link.references.len ? KEY_OTHER : link.key, i + 1, value};
        else if (str_is(name, "kind"))
            link.key = key_read(value);
        has_kind |= str_is(name, "kind");
        if (!has_kind || link.references.len == 0)
            continue;
        if (key_is_relation(link.key))
            add_relations(reading, statement, link, ORIGIN_FOREIGN);
        link = (RelationText){0};
        has_kind = false;
    }
}

static bool read_value(RecordReading *reading, Statement *statement) {
    if (statement->key == KEY_STATUS)
        return read_status(reading, statement);
    if (statement->key == KEY_PREVIOUS_STATUS || statement->key == KEY_STATUS_NOTE)
        return read_previous_status(reading, statement);
    Key partial = statement->key == KEY_OTHER ? partial_supersession(statement->label) : KEY_OTHER;
    for (size_t i = 0; partial != KEY_OTHER && i < statement->items.count; i++)
        add_relations(reading, statement,
                      (RelationText){partial, i, statement->items.items[i].text}, ORIGIN_FOREIGN);
    if (statement->key == KEY_LINKS)
        read_links(reading, statement);
    if (key_is_relation(key_meaning(statement->key)))
        return read_relation(reading, statement);
    return statement->key == KEY_DATE && is_tentative(statement) &&
           date_read(statement_text(statement), ORDER_DMY).kind != DATE_UNREADABLE;
}

static bool has_scope_heading(const Markdown *body, const Settings *settings) {
    size_t length = 0;
    for (size_t at = markdown_next_heading(body, 0); at < body->lines.count;
         at = markdown_next_heading(body, at + 1))
        if (settings_label_at(settings, markdown_heading_name(body, at), &length) == KEY_SCOPE)
            return true;
    return false;
}

static void summarise(Record *record) {
    record->absent_keys[IN_FRONTMATTER] = record->absent_keys[IN_BODY] = UINT64_MAX;
    EACH (const Statement, statement, record->document.statements) {
        record->absent_keys[statement_is_key(statement) ? IN_FRONTMATTER : IN_BODY] &=
            ~((uint64_t)1 << statement->key);
    }
    const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
    record->stated_status = status ? status : record_status_in(record, IN_BODY);
    record->status = record->stated_status ? record->stated_status->text.value : STATUS_NONE;
}

static void read_statements(RecordReading *reading) {
    Record *record = reading->record;
    const Markdown *body =
        record->document.has_labels ? document_body(&record->document) : &(Markdown){0};
    if (document_fields(&record->document).count)
        reading->from.definitions = link_definitions(reading->scratch, body);
    EACH (Statement, statement, record->document.statements)
        if (!read_value(reading, statement) && is_tentative(statement))
            statement->key = KEY_OTHER;
    record->relations = (Relations){COPY_OF(reading->arena, reading->relations)};
    record->statuses.items = arena_copy(reading->arena, reading->statuses.items,
                                        reading->statuses.count * sizeof(StatedStatus));
    record->statuses.count = reading->statuses.count;
    summarise(record);
    record->limits_scope = has_scope_heading(body, record->settings);
}

static Record *interpret(Arena *arena, Document document, const Settings *settings,
                         const Catalog *catalog) {
    Arena scratch = {0};
    document_read_statements(arena, &document, settings);
    Record *record = NEW(arena, Record);
    *record = (Record){document.identity, settings, .document = document};
    Viewpoint from = {&scratch, catalog, document.identity};
    read_statements(&(RecordReading){arena, &scratch, record, from});
    record->title = title_read(arena, record);
    record->unread_status =
        !record->stated_status && record_unread_status(record, BY_ITS_LABEL).is_found;
    record->numbers = numbering_read(arena, &document, &record->title);
    record->suppressions = suppressions_read(arena, &document);
    record->anchors = anchors_read(arena, &from, &document, settings);
    arena_free(&scratch);
    return record;
}

Record *record_read(Arena *arena, RecordSource source, const Settings *settings,
                    const Catalog *catalog) {
    Record *record =
        interpret(arena, document_open(arena, source.identity, source.text), settings, catalog);
    /* Frontmatter that does not parse hides nothing in the body, if its fences show where that is.
     */
    if (source.root.len && (!record_is_broken(record) || record->document.frontmatter.exists))
        record->link_faults = link_faults_read(arena, &record->document, catalog, source.root);
    return record;
}

Record *record_read_with(Arena *arena, const Record *record, const Settings *settings,
                         const Catalog *catalog) {
    Record *again = interpret(arena, record->document, settings, catalog);
    again->link_faults = record->link_faults;
    return again;
}

static bool is_in(const Statement *statement, Place place) {
    return statement_is_key(statement) == (place == IN_FRONTMATTER);
}

const Statement *record_statement(const Record *record, Key key, Place place) {
    if (record->absent_keys[place] >> key & 1U)
        return NULL;
    const Statement *found = NULL;
    EACH (const Statement, statement, record->document.statements)
        if (statement->key == key && is_in(statement, place) &&
            (!found || (place == IN_FRONTMATTER && str_is(statement->label, key_name(key)))))
            found = statement;
    return found;
}

const Statement *record_value(const Record *record, Key key) {
    if ((record->absent_keys[IN_FRONTMATTER] & record->absent_keys[IN_BODY]) >> key & 1U)
        return NULL;
    const Statement *usual = record_statement(record, key, IN_FRONTMATTER);
    if (usual && !statement_is_blank(usual))
        return usual;
    EACH (const Statement, statement, record->document.statements)
        if (statement->key == key && !statement_is_blank(statement))
            return statement;
    return NULL;
}

bool record_has_body_metadata(const Record *record) {
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields)
        if (statement_is_metadata(field) && !field->form->is_navigation)
            return true;
    return false;
}

/* How many relations belong to the statements before `statement`. */
static size_t relations_before(const Record *record, const Statement *statement) {
    size_t low = 0;
    for (size_t high = record->relations.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (record->relations.items[middle].statement < statement)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Relations record_relations_in(const Record *record, const Statement *statement) {
    if (!statement || record->relations.count == 0)
        return (Relations){0};
    size_t first = relations_before(record, statement);
    return (Relations){record->relations.items + first,
                       relations_before(record, statement + 1) - first};
}

Relations relations_take_item(Relations *relations) {
    Relations taken = {relations->items, 0};
    while (taken.count < relations->count &&
           taken.items[taken.count].statement == taken.items->statement &&
           taken.items[taken.count].item == taken.items->item)
        taken.count++;
    *relations = (Relations){relations->items + taken.count, relations->count - taken.count};
    return taken;
}

const StatedStatus *record_status_in(const Record *record, Place place) {
    const StatedStatus *found = NULL;
    EACH (const StatedStatus, status, record->statuses)
        if (is_in(status->statement, place) && (status->text.value || status->text.fault) &&
            (!found || (place == IN_FRONTMATTER && str_is(status->statement->label, "status"))))
            found = status;
    return found;
}

bool record_is_in_force(const Record *record) {
    StatusText status = record->stated_status ? record->stated_status->text : (StatusText){0};
    if (status.value == STATUS_OWN) /* The commonest word may as well be `idea`. */
        return phrase_equal(status.word, record->settings->status_in_force) &&
               IS_LISTED(status.word, in_force);
    return status.is_partial || (status_age(status.value) > 0 && status.value != STATUS_REJECTED);
}

Date record_date(const Record *record) {
    return date_read(statement_text(record_value(record, KEY_DATE)), record->settings->date_order);
}

/* Where a record states a date that is not clear, another day would mislead. */
Date record_day(const Record *record) {
    const Statement *stated = record_value(record, KEY_DATE);
    if (stated && !is_placeholder(statement_text(stated)))
        return record_date(record);
    Date date = {0};
    EACH (const StatedStatus, status, record->statuses)
        date = date_is_real(date) ? date : stated_status_date(status, record->settings);
    if (!date_is_real(date))
        date = date_read(statement_text(record_value(record, KEY_CREATED)),
                         record->settings->date_order);
    Str stem = record->identity->stem;
    return date_is_real(date)
               ? date
               : date_read(str_slice(stem, 0, number_date_length(stem)), ORDER_UNKNOWN);
}

Str record_domain(const Record *record) {
    return str_trim(statement_text(record_value(record, KEY_DOMAIN)));
}

bool record_has_link_fault_in(const Record *record, const Relation *relation) {
    EACH (const LinkFault, fault, record->link_faults)
        if (relation->origin == ORIGIN_BODY &&
            (fault->kind == LINK_DEAD || fault->kind == LINK_TORN) &&
            str_starts(str_trim_set(relation->reference.text, "*_`"), fault->link.source) &&
            span_holds(relation->statement->layout->lines,
                       span_of(record->document.text, fault->link.source).start))
            return true;
    return false;
}
