/* What a statement of the status says as a whole: one value in frontmatter, a line in the body, or
 * a section with a history and `Supersedes` lines in it. */
#ifndef ADRFIX_RECORD_STATED_STATUS_H
#define ADRFIX_RECORD_STATED_STATUS_H

#include "forms/statement.h"
#include "status/status.h"
#include "words/date.h"

/* An unknown status with more words is taken for prose. */
enum { WORDS_IN_A_STATUS = 3 };

typedef struct {
    const Statement *statement;
    size_t item;        /* the one that counts */
    StatusText text;    /* no value and no fault, if it holds only relations */
    bool says_more;     /* than that status and its relations */
    bool rests_on_link; /* a line such as "Superseded by X" has overruled the status above it */
} StatedStatus;

typedef struct {
    Key key;
    size_t item;
    Str references;
    bool retires; /* it is a status: "Superseded by X" */
} RelationText;

typedef VEC(RelationText) RelationTextList;

/* Appends the relations that it states, in `scratch`. `source` is the file's text. */
StatedStatus stated_status_read(Arena *scratch, Str source, const Statement *statement,
                                const Settings *settings, RelationTextList *relations);

/* The date that goes with the status, else the latest in its history; unreadable if it has none. */
Date stated_status_date(const StatedStatus *status, const Settings *settings);

/* The item that counts, as written. */
static inline Str stated_status_text(const StatedStatus *status) {
    return status->statement->items.items[status->item].text;
}

#endif
