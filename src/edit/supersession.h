/* States a supersession in a record, in whatever form that record keeps its status. The caller says
 * what is to be stated; where, and in which words, is settled here. */
#ifndef ADRFIX_EDIT_SUPERSESSION_H
#define ADRFIX_EDIT_SUPERSESSION_H

#include "edit/editor.h"

/* Whether `record` states `key` beside its status in the body, and not in frontmatter. */
bool supersession_is_in_body(const Record *record, Key key);
/* Whether `record`, at one end of `edge`, names the other end as its form asks. */
bool supersession_is_stated(Editor editor, const Edge *edge, const Record *record);
/* Makes it do so. */
RecordChange supersession_state(Editor editor, const Edge *edge, const Record *record);
/* Marks the older record as superseded, and names its successor if its form does that in one go. */
RecordChange supersession_retire(Editor editor, const Edge *edge);

/* As the records state it, if they do. */
const Edge *supersession_between(Editor editor, FileId older, FileId newer);
/* Why it must not be stated at all; else empty. */
Str supersession_obstacle(Editor editor, const Edge *edge, bool separates_corpora);
/* Why the record must not get that status: a deprecated or superseded one counts as once in force,
 * and so would its claims. Else NULL. */
const char *supersession_idle_claim(Editor editor, const Record *record, Status wanted);
/* Who says what, where `edge` is crossed. */
const char *supersession_crossing(Arena *arena, const Edge *edge);
/* Why a relation cannot be mirrored or moved, as the end of a sentence about it; NULL if it can. */
const char *relation_obstacle(Editor editor, const Record *record, const Relation *relation);

#endif
