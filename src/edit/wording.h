/* The words for a status and for a supersession: the collection's own, learnt from its latest
 * records, or else the built-in ones, fitted to a record's language, gender and letter case. */
#ifndef ADRFIX_EDIT_WORDING_H
#define ADRFIX_EDIT_WORDING_H

#include "edit/editor.h"
#include "style/stencil.h"

static inline const Language *status_language(StatusText status) {
    return status.language ? status.language : &ENGLISH;
}

typedef struct {
    Str word;
    Str whole; /* with the emoji or emphasis that the collection gives it; empty if none is known */
} StatusWords;

/* Whether `text`, which reads as `status`, is only its word with any decoration, or a picture. */
bool status_is_word_or_badge(Str text, StatusText status);
/* The picture, if the item is nothing else and it can be copied or dropped; else empty. */
Str wording_badge(Str item);

/* `wanted`, for a status in that place which is to look like `model`'s. One of the five by its
 * plain name becomes the word that the collection has for it. */
StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted);
/* For a key, where there is no record to go by. */
Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted);
/* "Superseded", in the place of `status`. */
Str wording_superseded(Arena *arena, StatusText status);
/* What stands before the successor, likewise. */
Str wording_superseded_by(Arena *arena, StatusText status);

typedef enum {
    PLACED_IN_STATUS,    /* in the status's own value */
    PLACED_BELOW_STATUS, /* on a further line of the status */
    PLACED_IN_FIELD,     /* under a label of its own */
    PLACED_IN_LINKS,
} Placement;

/* How a supersession is stated in the body. */
typedef struct {
    Placement placement;
    const Form *form; /* of the example's status */
    Str lead;         /* the words before the reference; for a field, its label */
    Str trail;
    bool is_bullet;
    Stencil link;             /* with no example it has no pieces, */
    Str link_text;            /* and the link has this text */
    const Language *language; /* of the example's status */
    Str badge;                /* the picture that is its status, if there is one */
} Wording;

/* The commonest among the latest examples of `key`, in records like `holder` if there are any. NULL
 * if the collection has none. */
const Wording *wording_find(Editor editor, const Record *holder, Key key);
/* Of a reference in `holder` that names a record. */
Stencil wording_link_like(Editor editor, const Record *holder, const Reference *reference);
/* The record's ID, as its title spells it. */
Str wording_id(const Record *target);
/* The wording's reference from `holder` to `target`, or a plainer one if that would not read back;
 * empty if none does. */
Str wording_link(Editor editor, const Record *holder, const Record *target, const Wording *wording);

#endif
