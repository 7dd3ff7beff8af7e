/* States a supersession or an amendment in a record, in whatever form that record keeps its status.
 * The caller says what is to be stated; where, and in which words, is settled here. */
#ifndef ADRFIX_EDIT_SUPERSESSION_H
#define ADRFIX_EDIT_SUPERSESSION_H

#include "edit/editor.h"

/* Whether `record` states `key` in its status or its body, and not in a key of that name. */
bool supersession_is_in_words(Editor editor, const Record *record, Key key);
/* Whether it is the habit to leave that side unstated, and `record` keeps to it. */
bool supersession_is_left_out(Editor editor, const Record *record, Key key);
/* Whether `record`, at one end of `edge`, names the other end as far as it should. */
bool supersession_is_stated(Editor editor, const Edge *edge, const Record *record);
/* Makes it do so. */
RecordChange supersession_state(Editor editor, const Edge *edge, const Record *record);
/* Marks the older record as superseded, and names its successor if its form does that in one go. */
RecordChange supersession_retire(Editor editor, const Edge *edge);

/* Makes the amended record name the other, as the collection's example does. */
RecordChange amendment_state(Editor editor, const Edge *edge);

/* In withdrawal.c. Takes one statement of a supersession out of the record. A status keeps its
 * word. */
RecordChange supersession_withdraw(Editor editor, const Record *record, const Relation *relation);

/* Who says what, where `edge` is crossed. */
const char *supersession_crossing(Arena *arena, const Edge *edge);
/* Why a relation cannot be mirrored or moved, as the end of a sentence about it; NULL if it can. */
const char *relation_obstacle(Editor editor, const Record *record, const Relation *relation);

#endif
