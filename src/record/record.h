#ifndef ADRFIX_RECORD_RECORD_H
#define ADRFIX_RECORD_RECORD_H

/* What a document means. Statements in frontmatter and in the body are read alike. */
#include "forms/document.h"
#include "record/links.h"
#include "record/reference.h"
#include "record/stated_status.h"
#include "record/suppression.h"
#include "record/title.h"
#include "repo/files.h"
#include "words/date.h"

typedef enum {
    ORIGIN_KEY,     /* a relation key in frontmatter */
    ORIGIN_STATUS,  /* the frontmatter's status */
    ORIGIN_FOREIGN, /* another tool's key, or an amendment anywhere in frontmatter */
    ORIGIN_BODY,
} Origin;

/* This record says that it has a relation to another. */
typedef struct {
    Key key; /* as stated, so it may be an inverse */
    Origin origin;
    const Statement *statement;
    size_t item;
    Reference reference;
} Relation;

typedef SLICE(const Relation) Relations;

typedef struct PageLists PageLists;

struct Record {
    const Identity *identity;
    const Settings *settings; /* those that it was read with */
    /* Most questions end at these three, so that a loop over all records touches little memory. */
    const StatedStatus *stated_status;
    uint64_t absent_keys[2]; /* for each Place, a bit for each Key that has no statement there */
    Status status;
    Document document;
    Title title;
    OwnNumbers numbers;  /* wherever it gives its own */
    Relations relations; /* in the order of their statements and items */
    SLICE(const StatedStatus) statuses;
    Suppressions suppressions;
    Anchors anchors;
    LinkFaults link_faults;
    const PageLists *lists; /* only of a page that may be an index */
    bool unread_status; /* none was read, but its label stands in the body; see unread_status.h */
    bool is_page;       /* see page.h */
    bool is_template;   /* such a page is read as a record is; only a migration has one */
    bool is_stray;      /* such a page would be a record, but for its name */
    bool has_doubtful_reference; /* an ambiguous or torn one */
    bool limits_scope;           /* it says under a heading that it supersedes only in part */
};

typedef struct {
    const Identity *identity;
    Str text; /* a NUL follows */
    Str root; /* if it is set, the links are followed and their faults found */
} RecordSource;

typedef VEC(const Record *) RecordList;

typedef enum { IN_FRONTMATTER, IN_BODY } Place;

Record *record_read(Arena *arena, RecordSource source, const Settings *settings,
                    const Catalog *catalog);

/* The same text under other settings; it is not parsed again. */
Record *record_read_with(Arena *arena, const Record *record, const Settings *settings,
                         const Catalog *catalog);

static inline bool record_is_broken(const Record *record) {
    return document_is_broken(&record->document);
}

/* Its file's ID, which for a record is also its place in the catalog. */
static inline FileId record_index(const Record *record) {
    return record->identity->index;
}

/* The first statement of `key`, in any spelling; one with the usual spelling is preferred. */
const Statement *record_statement(const Record *record, Key key, Place place);
/* The frontmatter's statement if it has a value, else the body's if that has; else NULL. */
const Statement *record_value(const Record *record, Key key);
/* Whether the body states anything, other than in links that are there to be clicked. */
bool record_has_body_metadata(const Record *record);

/* Those of `statement`, which may be NULL. */
Relations record_relations_in(const Record *record, const Statement *statement);
/* Takes the relations that share one item off the front of `relations`. */
Relations relations_take_item(Relations *relations);

/* NULL if there is no status in that place. */
const StatedStatus *record_status_in(const Record *record, Place place);
/* The frontmatter's status, else the body's, else NULL. */
static inline const StatedStatus *record_stated_status(const Record *record) {
    return record->stated_status;
}
/* STATUS_NONE if there is none, or it is unreadable. */
static inline Status record_status(const Record *record) {
    return record->status;
}
/* It is accepted, or was; or it has its collection's commonest word, and that says as much. */
bool record_is_in_force(const Record *record);

/* The day that it states, else that of its status, of its `created` key or of its name. */
Date record_day(const Record *record);
/* Only what it states as its date. */
Date record_date(const Record *record);
/* The `domain` that it states. */
Str record_domain(const Record *record);

static inline bool relation_links_to_successor(const Relation *relation) {
    return relation->key == KEY_SUPERSEDED_BY && relation->reference.syntax != SYNTAX_TEXT;
}

/* Whether the relation's link has a fault, and so reported as one. */
bool record_has_link_fault_in(const Record *record, const Relation *relation);

#endif
