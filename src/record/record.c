#include "record/record.h"

#include "record/decoration.h"

typedef struct {
    Arena *arena;
    Arena scratch;
    Record *record;
    const Settings *settings;
    const Catalog *catalog;
} Reader;

static Key key_of(const Field *field, const Settings *settings) {
    const LabelSetting *own = field_in_body(field) ? settings_label(settings, field->key) : NULL;
    return own ? own->key : key_read(field->key);
}

static void add_links(Reader *reader, const Field *field, RelationText relation, Origin origin) {
    ReferenceList references = references_read(&reader->scratch, reader->catalog,
                                               reader->record->identity, relation.references);
    EACH (Reference, reference, references) {
        /* In `- ADR-0012: caching only`, the other scalars are the qualifier. */
        if (field->shape == SHAPE_MAPPING && origin == ORIGIN_KEY) {
            if (reference->kind > REFERENCE_UNKNOWN)
                continue;
            reference->remark = REMARK_QUALIFIER;
        }
        if (reference->candidates)
            reference->candidates =
                arena_copy(reader->arena, reference->candidates, sizeof(Lookup));
        PUSH(&reader->scratch, &reader->record->links,
             (Link){relation.key, field_in_body(field) ? ORIGIN_BODY : origin, field, relation.item,
                    *reference});
    }
}

static int compare_by_item(const void *a, const void *b) {
    return COMPARE(((const RelationText *)a)->item, ((const RelationText *)b)->item);
}

/* Returns whether the field holds a valid value. */
static bool read_status(Reader *reader, const Field *field) {
    if (field_is_blank(field))
        return false;
    RelationTextList relations = {0};
    StatusField status = status_field_read(&reader->scratch, &reader->record->document, field,
                                           reader->settings, &relations);
    if (status.text.fault && field->layout && field->layout->tentative)
        return false;
    SORT(relations, compare_by_item);
    EACH (const RelationText, relation, relations)
        add_links(reader, field, *relation, ORIGIN_STATUS);
    /* A template's leftover or a partial supersession overrules nothing for certain. */
    LinkRange links = record_links_in(reader->record, field);
    EACH (const Link, link, links)
        if (status.rests_on_link && link->item == status.item &&
            (link->reference.kind != REFERENCE_RESOLVED ||
             link->reference.remark == REMARK_QUALIFIER))
            status.text = (StatusText){.fault = STATUS_SECOND};
    PUSH(&reader->scratch, &reader->record->statuses, status);
    return true;
}

static bool read_relation(Reader *reader, const Field *field, Key key) {
    Record *record = reader->record;
    size_t before = record->links.count;
    for (size_t i = 0; i < field->items.count; i++)
        add_links(reader, field, (RelationText){key, i, field->items.items[i].text}, ORIGIN_KEY);
    bool valid = record->links.count > before && record->links.items[before].reference.target;
    if (!valid && field->layout && field->layout->tentative)
        record->links.count = before;
    return valid;
}

static Key read_field(Reader *reader, const Field *field) {
    Key key = key_of(field, reader->settings);
    bool valid = false;
    if (key == KEY_STATUS)
        valid = read_status(reader, field);
    else if (key_is_relation(key))
        valid = read_relation(reader, field, key);
    if (valid || !field->layout || !field->layout->tentative)
        return key;
    bool is_date =
        key == KEY_DATE && date_read(field_text(field), ORDER_DMY).kind != DATE_UNREADABLE;
    return is_date ? key : KEY_OTHER;
}

Record *record_read(Arena *arena, const Identity *identity, Str text, const Settings *settings,
                    const Catalog *catalog) {
    Labels labels = settings_labels(settings);
    Record *record = NEW(arena, Record);
    *record = (Record){.identity = identity, .document = document_parse(arena, text, &labels)};
    Reader reader = {arena, {0}, record, settings, catalog};
    Key *keys = NEW_ARRAY(arena, Key, record->document.fields.count);
    for (size_t i = 0; i < record->document.fields.count; i++)
        keys[i] = read_field(&reader, &record->document.fields.items[i]);
    record->keys = keys;
    FREEZE(arena, &record->links);
    FREEZE(arena, &record->statuses);
    arena_free(&reader.scratch);
    return record;
}

static bool is_in(const Field *field, Place place) {
    return field_in_body(field) == (place == IN_BODY);
}

const Field *record_field(const Record *record, Key key, Place place) {
    const Field *found = NULL;
    for (size_t i = 0; i < record->document.fields.count; i++) {
        const Field *field = &record->document.fields.items[i];
        if (record->keys[i] == key && is_in(field, place) &&
            (!found || (place == IN_FRONTMATTER && str_is(field->key, key_name(key)))))
            found = field;
    }
    return found;
}

const Field *record_value(const Record *record, Key key) {
    const Field *usual = record_field(record, key, IN_FRONTMATTER);
    if (usual && !field_is_blank(usual))
        return usual;
    EACH (const Field, field, record->document.fields)
        if (record_key(record, field) == key && !field_is_blank(field))
            return field;
    return NULL;
}

LinkRange record_links(const Record *record) {
    return (LinkRange){record->links.items, record->links.count};
}

/* How many links belong to the fields before `field`. */
static size_t links_before(const Record *record, const Field *field) {
    size_t low = 0;
    for (size_t high = record->links.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (record->links.items[middle].field < field)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

LinkRange record_links_in(const Record *record, const Field *field) {
    if (!field || record->links.count == 0)
        return (LinkRange){0};
    size_t first = links_before(record, field);
    return (LinkRange){record->links.items + first, links_before(record, field + 1) - first};
}

LinkRange links_take_item(LinkRange *links) {
    LinkRange taken = {links->items, 0};
    while (taken.count < links->count && taken.items[taken.count].field == taken.items->field &&
           taken.items[taken.count].item == taken.items->item)
        taken.count++;
    *links = (LinkRange){links->items + taken.count, links->count - taken.count};
    return taken;
}

const StatusField *record_status_in(const Record *record, Place place) {
    const StatusField *found = NULL;
    EACH (const StatusField, status, record->statuses)
        if (is_in(status->field, place) && (status->text.value || status->text.fault) &&
            (!found || (place == IN_FRONTMATTER && str_is(status->field->key, "status"))))
            found = status;
    return found;
}

const StatusField *record_status_field(const Record *record) {
    const StatusField *status = record_status_in(record, IN_FRONTMATTER);
    return status ? status : record_status_in(record, IN_BODY);
}

Status record_status(const Record *record) {
    const StatusField *status = record_status_field(record);
    return status ? status->text.value : STATUS_NONE;
}

Date record_date(const Record *record, const Settings *settings) {
    return date_read(field_text(record_value(record, KEY_DATE)), settings->date_order);
}

bool field_is_blank(const Field *field) {
    EACH (const Item, item, field->items) {
        bool is_null = item->text.len == 0 ||
                       (item->style == STYLE_PLAIN && item->text.len <= STR("null").len &&
                        str_among(item->text, "null|~"));
        if (field_in_body(field) ? !says_nothing(item->text) : !is_null)
            return false;
    }
    return true;
}

bool field_has_one_value(const Field *field) {
    if (field->shape == SHAPE_MAPPING)
        return field->items.count == 2 && field->items.items[1].text.len == 0;
    return field->items.count == 1;
}
