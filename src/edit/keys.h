/* What frontmatter keys are given, in the settings' style. */
#ifndef ADRFIX_EDIT_KEYS_H
#define ADRFIX_EDIT_KEYS_H

#include "edit/editor.h"

/* Sets `key`, whether or not it is there yet. */
Edit set_key(Editor editor, const Record *record, Key key, Str text, ValueType type);

/* How a key of `holder` should refer to `target`. */
Str reference_to(Editor editor, const Record *holder, const Record *target);
/* Whether the reference, which is plain, is in that style already. */
bool reference_is_in_style(Editor editor, const Record *holder, const Reference *reference);
/* How `text`, from reference_to, is quoted. */
ValueType reference_type(Editor editor, const Record *holder, Str text);
/* How a status names a successor: by its ID, in any style. */
Str successor_name(Editor editor, const Record *holder, const Record *successor);

/* Adds `target` to `holder`'s `key`. */
Edit add_reference(Editor editor, const Record *holder, Key key, const Record *target);
/* The same as an entry of `links`, for adrs. */
Edit add_links_entry(Editor editor, const Record *holder, Key key, const Record *target);
/* Why that must not be done, whatever the YAML allows; else NULL. */
const char *addition_obstacle(Editor editor, const Record *holder, Key key, const Record *target);

/* The status "superseded", with the successors if the settings put them there. */
Str superseded_text(Editor editor, StrList successors);
/* That of a record which is now retired: the word alone, if the settings allow no more. */
Str retired_text(Editor editor, const Record *record);
/* The records that frontmatter says replace `record`, as its status should name them. Those not in
 * force count only where `record` itself names them. */
StrList known_successors(Editor editor, const Record *record);

#endif
