/* Changes to a document, said in statements rather than offsets. */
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
    EDIT_QUOTE_VALUES,  /* see requote */
} EditKind;

typedef struct {
    EditKind kind;
    Manner manner;
    const Statement *statement; /* NULL for a new key */
    const char *key;            /* the new key, or the new name */
    Str text;
    Str old_words;      /* EDIT_REPLACE_WORDS; under a key, `text` replaces the whole item */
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

typedef enum {
    VERDICT_AS_MEANT,
    VERDICT_BODY_DIFFERS, /* Markdown's blocks depend on their neighbours, so this can happen */
    VERDICT_PAST_A_LIMIT,
    VERDICT_WRONG,
} Verdict;

/* Checks an edited document against what the edits meant. */
Verdict edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after);
/* Those that are to the frontmatter's keys. */
YamlEditList edits_of_keys(Arena *arena, EditList edits);

/* `leaving` has a flag for each of `fields`. Clears those that a frame needs after all. */
void removal_settle(Statements fields, bool *leaving);
/* For edit_splices: takes statements out of the body. Returns its first character afterwards, or
 * NUL if none is left. */
char removal_splice(Splicer *splicer, const Document *document, EditList edits);

/* Whether each item has a line to itself, below the label. */
bool statement_has_lines(const Document *document, const Statement *statement);
/* What parts the model's line from a new one below it, as it is parted from its neighbours. */
Str statement_gap(Arena *arena, const Document *document, const Statement *model);
/* Puts `value` into a field with nothing in it: `Status:`, `| Status | |` or `## Status`. */
Splice blank_fill(Arena *arena, const Markdown *body, const Statement *field, Str value);

#endif
