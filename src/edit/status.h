/* Sets a record's status in its own form. What the old one says beyond its word stays: as an entry
 * above the new one, struck through before it, or in `status-note`. Else there is an obstacle. */
#ifndef ADRFIX_EDIT_STATUS_H
#define ADRFIX_EDIT_STATUS_H

#include "edit/wording.h"

/* For a command: in the key, in its copy, or where the other records have theirs. */
RecordChange status_set(Editor editor, const Record *record, StatusText wanted);

/* For a command, where a status on a line says too much to be struck through: it stays, word for
 * word, as `Previous status` below its bare word. There are no edits if its form has no such place.
 */
RecordChange status_set_aside(Editor editor, const Record *record);

/* The obstacles that record/unread_status.h finds; else NULL. */
const char *status_unread(Editor editor, const Record *record);
const char *status_unread_copy(Editor editor, const Record *record);

/* The rest is what supersession.h builds on. */

typedef struct {
    Status value;
    StatusWords words; /* in the old status's place */
    Str entry;         /* as a further entry; if this is empty, the word and the day are */
    Date day;          /* of that entry */
} NewStatus;

/* A word or a picture of one, which can be replaced with nothing lost. */
bool status_is_bare(const Record *record, const StatedStatus *status);
/* In a history, the date that opens the entry that counts; else not a real one. */
Date status_entry_date(const Record *record, const StatedStatus *status);
/* `old` may be NULL. */
void status_set_key(Editor editor, const Record *record, const StatedStatus *old, Str text,
                    RecordChange *change);
/* True if it becomes a further entry. */
bool status_set_in_body(Editor editor, const Record *record, const StatedStatus *old, NewStatus now,
                        RecordChange *change);
/* A second status, in the body, that has to follow the first; or NULL. */
const StatedStatus *status_copy(Editor editor, const Record *record, Status wanted);
/* Puts a line of its own below the title, or with none, below the block that has the status. */
RecordChange field_line_add(Editor editor, const Record *record, Str line);

#endif
