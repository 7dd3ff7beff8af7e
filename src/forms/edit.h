/* Changes to a document, said in statements rather than offsets. Each form renders its own. */
#ifndef ADRFIX_FORMS_EDIT_H
#define ADRFIX_FORMS_EDIT_H

#include "forms/document.h"
#include "yaml/edit.h"

typedef enum {
    EDIT_RENAME,
    EDIT_SET_VALUE, /* to one value; adds the key if there is no statement */
    EDIT_SET_ITEM,
    EDIT_ADD_ITEM, /* one value grows into a list; adds the key if there is no statement */
    EDIT_REMOVE_ITEM,
    EDIT_MAKE_LIST,
    EDIT_REMOVE,
    EDIT_REPLACE_WORDS, /* within an item of the body */
    EDIT_ADD_STATEMENT, /* in the body, below the statement and like it; `key` is the label */
    EDIT_ADD_LINK,      /* a bullet under `## Links`; the statement is the status */
    EDIT_REPLACE_TEXT,  /* a span of the body, with no regard to statements; it may add whole lines
                         */
    EDIT_QUOTE_VALUES,  /* see yaml/requote.h */
} EditKind;

typedef struct {
    EditKind kind;
    Manner manner;
    const Statement *statement; /* NULL for a new key */
    const char *key;            /* the new key, or the new name */
    Str text;
    Str old_words;      /* EDIT_REPLACE_WORDS */
    Str comment;        /* for a new key */
    Span span;          /* EDIT_REPLACE_TEXT */
    size_t item;        /* for an addition in the body, the one to imitate */
    bool goes_first;    /* and to stand before */
    bool drops_comment; /* EDIT_REPLACE_WORDS: the comment that ends the item's line goes too */
} Edit;

typedef VEC(Edit) EditList;

static inline bool edit_is_in_body(const Edit *edit) {
    return edit->kind == EDIT_REPLACE_TEXT ||
           (edit->statement && !statement_is_key(edit->statement));
}

/* Why the edit cannot be made without loss; NULL if it can. */
const char *edit_obstacle(const Document *document, const Edit *edit);

/* The splices for edits that have no obstacle. False if they contradict each other. */
bool edit_splices(Arena *arena, const Document *document, EditList edits, SpliceList *splices);

#endif
