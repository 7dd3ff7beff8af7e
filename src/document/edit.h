/* Changes to a document, said in fields rather than offsets. Style and quoting are settled here. */
#ifndef ADRFIX_DOCUMENT_EDIT_H
#define ADRFIX_DOCUMENT_EDIT_H

#include "base/splice.h"
#include "document/document.h"

typedef enum {
    EDIT_RENAME_KEY,
    EDIT_SET_VALUE, /* to one scalar; adds the key if there is no field */
    EDIT_SET_ITEM,
    EDIT_ADD_ITEM, /* a scalar grows into a list; adds the key if there is no field */
    EDIT_REMOVE_ITEM,
    EDIT_MAKE_LIST,
    EDIT_REMOVE_FIELD,  /* from the frontmatter or the body */
    EDIT_REPLACE_WORDS, /* within an item of the body */
    EDIT_QUOTE_VALUES,  /* see requote.h */
} EditKind;

typedef enum { VALUE_STRING, VALUE_DATE, VALUE_BOOLEAN } ValueType;

typedef struct {
    const Field *field; /* NULL for a new key */
    const char *key;    /* the new key, or the new name */
    Str text;
    Str old_words; /* EDIT_REPLACE_WORDS */
    Str comment;   /* for a new key */
    size_t item;
    EditKind kind;
    ValueType type;
    bool as_list;  /* EDIT_ADD_ITEM: a list even if it has one item */
    bool replaces; /* EDIT_ADD_ITEM: the old value means "none", and gives way */
    bool in_order; /* EDIT_ADD_ITEM: not sorted among the items added with it */
} Edit;

typedef VEC(Edit) EditList;

/* False for what cannot be edited without loss, such as an anchored value. */
bool edit_is_possible(const Document *document, const Edit *edit);

/* The splices for possible edits, merged where they share a key. False if they contradict. */
bool edit_splices(Arena *arena, const Document *document, EditList edits, SpliceList *splices);

/* Whether `after` has exactly the frontmatter of `before` plus `edits`. */
bool edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after);

#endif
