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

#endif
