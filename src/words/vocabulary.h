/* The keys and statuses that adrfix knows, and their spellings. */
#ifndef ADRFIX_WORDS_VOCABULARY_H
#define ADRFIX_WORDS_VOCABULARY_H

#include "base/choice.h"

/* No spelling of a key parts or changes its first letters, which lexicon_may_open_field relies on.
 */
enum { KEY_OPENING_LETTERS = 5 };

typedef enum {
    KEY_OTHER,
    KEY_STATUS,
    KEY_STATUS_NOTE,
    KEY_PREVIOUS_STATUS,
    KEY_DATE,
    KEY_CREATED,
    KEY_COMPLETED,
    KEY_TITLE,
    KEY_DOMAIN,
    KEY_TAGS,
    KEY_CUSTOM, /* a body label that the `labels` setting maps to some other key */
    KEY_SOUGHT, /* one that is read only to see whether it is there */
    KEY_SCOPE,  /* the heading under which a record limits what it supersedes */

    KEY_SUPERSEDES,
    KEY_DEPENDS_ON,
    KEY_IMPLEMENTS,
    KEY_SUPERSEDED_BY,
    KEY_DEPENDED_ON_BY,
    KEY_IMPLEMENTED_BY,
    KEY_EXTENDS,
    KEY_RELATED,
    KEY_RELATES_TO,
    KEY_AMENDS,
    KEY_AMENDED_BY,
    KEY_REPLACES,
    KEY_REPLACED_BY,
    KEY_LINKS,

    KEY_DECISION_MAKERS,
    KEY_DECIDERS,
    KEY_APPROVERS,
    KEY_CONTRIBUTORS,
    KEY_CONSULTED,
    KEY_INFORMED,
    KEY_DRIVER,
    KEY_COUNT,
} Key;

const char *key_name(Key key);
/* In any letter case, with any of `-`, `_` and space, and in the usual misspellings. */
Key key_read(Str text);
/* The longest key that `text` starts with. */
Key key_read_start(Str text, size_t *length);

/* It counts in a body: in a list, a line or a table. */
bool key_is_label(Key key);
/* And as a heading. */
bool key_names_section(Key key);
bool key_is_relation(Key key);
/* It is no part of any profile: it counts as a statement, and is never rewritten or migrated. */
bool key_is_foreign(Key key);
/* `supersedes` for `replaces`; most keys mean themselves. */
Key key_meaning(Key key);
bool key_is_people(Key key);

/* `supersedes` for both `supersedes` and `superseded-by`. */
Key key_forward(Key relation);
/* KEY_OTHER for a relation that has none. */
Key key_inverse(Key forward);

static inline bool key_is_inverse(Key key) {
    return key_forward(key) != key;
}
static inline bool key_is_supersession(Key key) {
    return key_forward(key) == KEY_SUPERSEDES;
}
static inline bool key_is_amendment(Key key) {
    return key_forward(key) == KEY_AMENDS;
}
/* Its label is a verb, which needs no colon: `Amends X`. */
static inline bool key_is_verb(Key key) {
    return key_is_supersession(key) || key_is_amendment(key);
}

typedef enum {
    STATUS_NONE,
    STATUS_PROPOSED,
    STATUS_ACCEPTED,
    STATUS_REJECTED,
    STATUS_DEPRECATED,
    STATUS_SUPERSEDED,
    STATUS_OWN, /* from the `statuses` setting, with no meaning that adrfix knows */
    STATUS_COUNT,
} Status;

extern const Choices STATUSES;

/* "" for STATUS_NONE and STATUS_OWN. */
const char *status_name(Status status);
/* One of the five, by its exact name in any letter case; else STATUS_NONE. */
Status status_named(Str name);

#endif
