/* Takes statements out of the body, with the frames, rules and blank lines that only they needed.
 */
#ifndef ADRFIX_FORMS_REMOVAL_H
#define ADRFIX_FORMS_REMOVAL_H

#include "forms/form.h"

/* `leaving` has a flag for each of `fields`. Clears those that a frame needs after all. */
void removal_settle(Statements fields, bool *leaving);
/* Returns the body's first character afterwards, or NUL if none is left. */
char removal_splice(Splicer *splicer, const Document *document, StatementRefs leaving);

#endif
