/* What the rules that write references share. */
#ifndef ADRFIX_RULES_LINKS_H
#define ADRFIX_RULES_LINKS_H

#include "rules/check.h"

/* How `holder` should refer to `target`. */
Str reference_to(const Check *check, const Record *holder, const Record *target);
/* Adds `target` to `holder`'s `key`, in the settings' form. */
Edit add_reference(const Check *check, const Record *holder, Key key, const Record *target);
/* The status "superseded", with the successors if the settings put them there. */
Str superseded_text(const Check *check, StrList successors);
/* The records that frontmatter says replace `record`, as it should write them. Those not in force
 * count only where `record` itself names them. */
StrList known_successors(const Check *check, const Record *record);
/* Makes the finding count when one of the record's successors was asked for. */
void caused_by_successors(const Check *check, Finding *finding, const Record *record);
/* Why a link cannot be mirrored or moved, as the end of a sentence about it; NULL if it can. */
const char *link_obstacle(const Check *check, const Record *record, const Link *link);

#endif
