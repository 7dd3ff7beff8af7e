/* A status that a person would see, and adrfix can neither read nor edit. It is no missing one, and
 * no command may write another beside it. */
#ifndef ADRFIX_RECORD_UNREAD_STATUS_H
#define ADRFIX_RECORD_UNREAD_STATUS_H

#include "record/record.h"

typedef struct {
    bool is_found;
    size_t offset;
    const Statement *key; /* if it stands under another key than `status` */
} UnreadStatus;

/* A finding needs a label in the visible text. A command heeds any sign, such as a badge or JSON.
 */
typedef enum { BY_ITS_LABEL, BY_ANY_SIGN } StatusSign;

/* For a record with no status. */
UnreadStatus record_unread_status(const Record *record, StatusSign sign);
/* A copy of the status that it has, such as a badge or a `state` key, which no edit would reach. */
UnreadStatus record_unread_copy(const Record *record);

#endif
