/* Statuses that adrfix can neither read nor edit. A command must not write another beside one. */
#ifndef ADRFIX_EDIT_UNREAD_STATUS_H
#define ADRFIX_EDIT_UNREAD_STATUS_H

#include "edit/editor.h"

/* Why a record with no status seems to have one; else NULL. */
const char *status_unread(Editor editor, const Record *record);
/* The same for a copy of the status that it has, such as a badge, which no edit would reach. */
const char *status_unread_copy(Editor editor, const Record *record);

#endif
