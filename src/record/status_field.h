/* What a status field says as a whole: one value in frontmatter, a line in the body, or a section
 * with a history and `Supersedes` lines in it. */
#ifndef ADRFIX_RECORD_STATUS_FIELD_H
#define ADRFIX_RECORD_STATUS_FIELD_H

#include "document/document.h"
#include "record/status.h"

typedef struct {
    const Field *field;
    size_t item;        /* the one that counts */
    StatusText text;    /* no value and no fault, if the field holds only relations */
    bool says_more;     /* than that status and its relations */
    bool rests_on_link; /* a line such as "Superseded by X" has overruled the status above it */
} StatusField;

typedef struct {
    Key key;
    size_t item;
    Str references;
} RelationText;

typedef VEC(RelationText) RelationTextList;

/* Appends the relations that the field states, in `scratch`. */
StatusField status_field_read(Arena *scratch, const Document *document, const Field *field,
                              const Settings *settings, RelationTextList *relations);

#endif
