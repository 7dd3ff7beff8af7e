/* The part of supersession.h that writes in the body. */
#ifndef ADRFIX_EDIT_SUPERSESSION_BODY_H
#define ADRFIX_EDIT_SUPERSESSION_BODY_H

#include "edit/editor.h"

/* Whether the newer record is expected to name the older. In MADR 2, only the older one links. */
bool body_owes_predecessor(Editor editor, const Edge *edge);
RecordChange body_name_predecessor(Editor editor, const Edge *edge);
/* Retires the older record too, if need be. */
RecordChange body_name_successor(Editor editor, const Edge *edge);
/* Adds the edits that make `copy` follow the older record's key. */
void body_retire_copy(Editor editor, const Edge *edge, const StatedStatus *copy,
                      RecordChange *change);

#endif
