#ifndef ADRFIX_RULES_RELATIONS_H
#define ADRFIX_RULES_RELATIONS_H

/* What the rules that write references share. */
#include "rules/check.h"

/* How a key of `holder` should refer to `target`, in the settings' style. */
Str reference_to(const Check *check, const Record *holder, const Record *target);
/* Whether the reference, which is plain, is in that style already. */
bool reference_is_in_style(const Check *check, const Record *holder, const Reference *reference);
/* How `text`, from reference_to, is quoted. */
ValueType reference_type(const Check *check, const Record *holder, Str text);
/* How a status names a successor: by its ID, in any style. */
Str successor_name(const Check *check, const Record *holder, const Record *successor);

/* Adds `target` to `holder`'s `key`, in the settings' form. */
Edit add_reference(const Check *check, const Record *holder, Key key, const Record *target);
/* Why that must not be done, whatever the YAML allows; else NULL. */
const char *addition_obstacle(const Check *check, const Record *holder, Key key,
                              const Record *target);

/* The status "superseded", with the successors if the settings put them there. */
Str superseded_text(const Check *check, StrList successors);
/* That of a record which is now retired: the word alone, if the settings allow no more. */
Str retired_text(const Check *check, const Record *record);
/* The records that frontmatter says replace `record`, as its status should name them. Those not in
 * force count only where `record` itself names them. */
StrList known_successors(const Check *check, const Record *record);
/* Makes the diagnostic count when one of the record's successors was asked for. */
void caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record);

/* Why a relation cannot be mirrored or moved, as the end of a sentence about it; NULL if it can. */
const char *relation_obstacle(const Check *check, const Record *record, const Relation *relation);
/* Who says what, where `edge` is crossed. */
const char *describe_crossing(const Check *check, const Edge *edge);

#endif
