/* One thing that a record says of itself, such as its status, in whatever form it is written. */
#ifndef ADRFIX_FORMS_STATEMENT_H
#define ADRFIX_FORMS_STATEMENT_H

#include "words/vocabulary.h"
#include "yaml/frontmatter.h"

/* A way of writing statements. */
typedef struct {
    bool takes_siblings; /* another statement can be written like one of its own, beside it */
    bool has_anchor;     /* a link can point to its statements */
    bool is_navigation;  /* its statements are there to be clicked, so no migration removes them */
} Form;

extern const Form form_frontmatter; /* `status: accepted`, between fences */
extern const Form form_list;        /* `* Status: accepted`, of MADR 2 and log4brains */
extern const Form form_line;        /* `**Status:** accepted`, bold or plain */
extern const Form form_quote;       /* `> **Status:** accepted` */
extern const Form form_shared_line; /* `**Status:** accepted | **Date:** 2024-03-05` */
extern const Form form_sentence;    /* `Superseded by X`, with no colon */
extern const Form form_table;       /* `| Status | accepted |`, with the fields running down */
extern const Form form_columns;     /* the labels in a table's header, and the values in one row */
extern const Form form_section;     /* `## Status`, of Nygard and adr-tools */
extern const Form form_links;       /* `* Supersedes X` under `## Links` */

/* Lines that only frame statements, such as a table's header. They go with the last of those. */
typedef struct Frame Frame;
struct Frame {
    Span lines;
    const Frame *outer;
    bool holds_more; /* than statements */
    bool must_stay;  /* it says something of its own, so one statement must stay in it */
};

/* How a statement stands in the body. */
typedef struct {
    Span lines;
    Span label;
    Str comment; /* its trailing HTML comments, less the template's */
    const Frame *frame;
    bool has_more;  /* its lines hold something that is no item, such as code */
    bool pinned;    /* the text around it needs it */
    bool goes_last; /* the others in its frame need it */
    bool leads;     /* no heading stands above it, so what follows could come to open the file */
    bool tentative; /* it may be prose: only a valid value makes it a statement */
    bool listed;    /* its items are bullets */
} Layout;

typedef struct {
    Str label;   /* the key or label, as written */
    Items items; /* scalars in frontmatter; in the body values, bullets or paragraphs */
    const Form *form;
    const YamlEntry *entry; /* it has either this */
    Layout *layout;         /* or this */
    Key key;
    Shape shape;
} Statement;

typedef VEC(Statement) StatementList;
typedef SLICE(Statement) Statements;

/* A frontmatter key. Programs read those, so they have one right form; the body is its author's. */
static inline bool statement_is_key(const Statement *statement) {
    return statement->entry != NULL;
}
/* Of one in the body: frontmatter has a key for it. */
static inline bool statement_is_metadata(const Statement *statement) {
    return statement->key != KEY_OTHER && !key_is_foreign(statement->key);
}
/* The first item's text, if there is one. `statement` may be NULL. */
static inline Str statement_text(const Statement *statement) {
    return statement && statement->items.count ? statement->items.items[0].text : (Str){0};
}
/* A key's whole value as `text` has it, be it a list, less any quotes around it. */
static inline Str statement_unquoted(const Statement *key, Str text) {
    return str_trim_set(str_span(text, key->entry->value), "\"'");
}
static inline Span statement_label_span(const Statement *statement) {
    return statement->layout ? statement->layout->label : statement->entry->key_span;
}

/* The bytes that belong to it. */
static inline Span statement_extent(const Statement *statement) {
    return statement->layout ? statement->layout->lines : entry_extent(statement->entry);
}

/* Nothing, null, `[]`, or in the body `N/A` and the like. */
bool statement_is_blank(const Statement *statement);
/* A scalar, or one in a template's brackets, which YAML reads as a collection. */
bool statement_has_one_value(const Statement *statement);
/* The comment, of YAML or HTML, that follows `offset` on one of its lines; else empty, at the end.
 */
Str statement_comment(const Statement *statement, Str text, size_t offset);

#endif
