/* What a document means. Fields in frontmatter and in the body are read alike. */
#ifndef ADRFIX_RECORD_RECORD_H
#define ADRFIX_RECORD_RECORD_H

#include "record/date.h"
#include "record/reference.h"
#include "record/status_field.h"

typedef enum { ORIGIN_KEY, ORIGIN_STATUS, ORIGIN_BODY } Origin;

/* One statement that this record has a relation to another. */
typedef struct {
    Key key; /* as stated, so it may be an inverse */
    Origin origin;
    const Field *field;
    size_t item;
    Reference reference;
} Link;

typedef struct {
    const Identity *identity;
    Document document;
    const Key *keys; /* one for each field */
    VEC(Link) links; /* in the order of their fields and items */
    VEC(StatusField) statuses;
} Record;

typedef VEC(const Link) LinkRange;

typedef enum { IN_FRONTMATTER, IN_BODY } Place;

Record *record_read(Arena *arena, const Identity *identity, Str text, const Settings *settings,
                    const Catalog *catalog);

static inline bool record_is_broken(const Record *record) {
    return document_is_broken(&record->document);
}
static inline size_t record_index(const Record *record) {
    return record->identity->index;
}
static inline Key record_key(const Record *record, const Field *field) {
    return record->keys[field - record->document.fields.items];
}

/* The first field for `key`, in any spelling; one with the usual spelling is preferred. */
const Field *record_field(const Record *record, Key key, Place place);
/* The frontmatter's field if it has a value, else the body's if that has; else NULL. */
const Field *record_value(const Record *record, Key key);
LinkRange record_links(const Record *record);
/* The links that `field`, which may be NULL, states. */
LinkRange record_links_in(const Record *record, const Field *field);
/* Takes the links that share one item off the front of `links`. */
LinkRange links_take_item(LinkRange *links);

/* NULL if there is no status in that place. */
const StatusField *record_status_in(const Record *record, Place place);
/* The frontmatter's status, else the body's, else NULL. */
const StatusField *record_status_field(const Record *record);
/* STATUS_NONE if there is none, or it is unreadable. */
Status record_status(const Record *record);
Date record_date(const Record *record, const Settings *settings);

/* Nothing, null, `[]`, or in the body `N/A` and the like. */
bool field_is_blank(const Field *field);
/* A scalar, or one in a template's brackets, which YAML reads as a collection. */
bool field_has_one_value(const Field *field);

#endif
