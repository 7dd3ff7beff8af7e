/* The words for a status, a supersession and an amendment: those of the collection's latest
 * records, or else the built-in ones, fitted to a record's language, gender and letter case. */
#ifndef ADRFIX_EDIT_WORDING_H
#define ADRFIX_EDIT_WORDING_H

#include "edit/editor.h"

static inline const Language *status_language(StatusText status) {
    return status.language ? status.language : &ENGLISH;
}

typedef struct {
    Str word;
    Str whole; /* with the emoji or emphasis that the collection gives it; empty if none is known */
} StatusWords;

/* Whether `text`, which reads as `status`, is only its word with any decoration, or a picture. */
bool status_is_word_or_badge(Str text, StatusText status);
/* `wanted`, for a status in that place which is to look like `model`'s. One of the five by its
 * plain name becomes the word that the collection has for it. */
StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted);
/* For a key, where there is no record to go by. */
Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted);

/* The label for `key`, to stand beside that of the status in the body. */
Str label_beside(Arena *arena, const Record *record, const StatedStatus *status, Key key);

typedef enum {
    PLACED_IN_STATUS,    /* in the status's own value; an amendment follows its word */
    PLACED_BELOW_STATUS, /* on a further line of the status */
    PLACED_IN_FIELD,     /* under a label of its own */
    PLACED_IN_LINKS,
    PLACED_IN_SENTENCE, /* a paragraph of its own; only for an amendment */
} Placement;

/* How a body names the other record of a supersession, or the one that amends it. */
typedef struct {
    Placement placement;
    Str lead; /* the words before the link; for a field, its label */
    Str link; /* empty if none would read back */
    Str trail;
    bool is_bullet;
    bool is_copied;           /* from an example, and not built in */
    Str superseded;           /* the status, where the successor stands apart from it */
    Str sentence;             /* the built-in words around the link */
    const Language *language; /* of those */
} Wording;

/* "Superseded by", with no link yet, in the place of `own`, which may be NULL. */
Wording superseded_words(Editor editor, const Record *record, const StatedStatus *own);

/* `status` is the one that the words go with; NULL if there is none. */
Wording wording_of(Editor editor, const Record *holder, const StatedStatus *status, Key key,
                   const Record *other);
/* log4brains reads a list's status to the end of its line, and in it one successor's slug. */
bool status_serves_log4brains(Editor editor, const Record *record, const StatedStatus *status);

#endif
