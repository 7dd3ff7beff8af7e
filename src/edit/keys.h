/* What frontmatter keys are given, in the style of the collection's habit or the settings. */
#ifndef ADRFIX_EDIT_KEYS_H
#define ADRFIX_EDIT_KEYS_H

#include "edit/editor.h"
#include "style/style.h"

/* How the template of the record's folder spells the key, if that is to stand; else empty. */
Str template_spelling(Editor editor, const Record *record, Key key);
/* The spelling under which `record` gains the key. */
const char *key_name_for(Editor editor, const Record *record, Key key);

/* Sets `key`, whether or not it is there yet. */
Edit set_key(Editor editor, const Record *record, Key key, Str text, ValueType type);

/* Whether `text`, in `holder`, is one plain reference to `target`. */
bool reference_names_only(Editor editor, const Record *holder, Str text, const Record *target);
/* How a key of `holder` should refer to `target`. */
Str reference_to(Editor editor, const Record *holder, const Record *target);
/* How its status should: by the ID, unless there is another habit. */
Str successor_name(Editor editor, const Record *holder, const Record *successor);
/* Whether the relation, which is plain and in frontmatter, can stay as it is written. */
bool relation_is_in_style(Editor editor, const Record *holder, const Relation *relation);
/* How `text`, from reference_to, is quoted. */
ValueType reference_type(Editor editor, const Record *holder, Str text);

/* Adds `target` to `holder`'s `key`. */
Edit add_reference(Editor editor, const Record *holder, Key key, const Record *target);
/* The same under the spelling, and in the style, of the example's key. */
Edit add_reference_like(Editor editor, const Record *holder, Key key, const Record *target,
                        Usual example);
/* The same as an entry of `links`, for adrs. */
Edit add_links_entry(Editor editor, const Record *holder, Key key, const Record *target);
/* Why that must not be done, whatever the YAML allows; else NULL. */
const char *addition_obstacle(Editor editor, const Record *holder, Key key, const Record *target);

/* Whether the key says `superseded by X`, and not the word alone. */
bool status_names_successors(Editor editor, const Record *record);
/* That status. */
Str superseded_by_text(Editor editor, const Record *record, StrList successors);
/* The records that frontmatter says replace `record`, and `further` unless that is NULL, as its
 * status should name them. Those not in force count only where `record` itself names them. */
StrList successors_in_status(Editor editor, const Record *record, const Record *further);

#endif
