#ifndef ADRFIX_EDIT_WORDING_H
#define ADRFIX_EDIT_WORDING_H

/* How a collection words a supersession in the body, learnt from its own records. */
#include "snapshot/snapshot.h"
#include "tools/target.h"

typedef enum {
    PLACED_IN_STATUS,    /* in the status's own value */
    PLACED_BELOW_STATUS, /* on a further line of the status */
    PLACED_IN_FIELD,     /* under a label of its own */
    PLACED_IN_LINKS,
} Placement;

typedef enum { NAMING_NUMBER, NAMING_HEADING, NAMING_TITLE, NAMING_STEM, NAMING_FILE } Naming;

/* A reference, with the record's own parts left open. */
typedef struct {
    Syntax syntax;
    Naming naming;
    Str before; /* the number or the stem, in the text */
    Str after;  /* the number, if the title follows */
    size_t width;
    bool with_title;
    LinkBase base; /* of a path to the file itself */
    Str path_lead; /* `./`, or a site's route */
    Str path_end;  /* `.md`, or what a site has for it */
    bool path_has_number;
    size_t path_width; /* of that number */
    Str closing;       /* the marks that end the text, such as a quotation mark */
} LinkStyle;

typedef struct {
    Placement placement;
    const Form *form; /* of the example's status */
    Str lead;         /* the words before the reference; for a field, its label */
    Str trail;
    bool is_bullet;
    LinkStyle link;
    const Language *language; /* of the example's status */
    Str badge;                /* the picture that is its status, if there is one */
} Wording;

/* The commonest wording of the latest examples of `key`, among records like `holder` if there are
 * any. False if the collection has none. */
bool wording_find(const Snapshot *snapshot, Arena *arena, const Record *holder, Key key,
                  Wording *wording);

/* The style of a reference that names a record. */
LinkStyle wording_link_like(const Snapshot *snapshot, const Record *holder,
                            const Reference *reference);

/* Where there is no example: a link by the ID, spelt as the target's title spells it. */
LinkStyle wording_usual_link(const Snapshot *snapshot, Arena *arena, const Record *target);

/* The picture, if the item is nothing else and it can be copied or dropped; else empty. */
Str wording_badge(Str item);

/* A reference from `holder` to `target` in that style, or in a plainer one if that would not read
 * back; empty if none does. */
Str wording_link(const Snapshot *snapshot, Arena *arena, const Record *holder, const Record *target,
                 LinkStyle style);

#endif
