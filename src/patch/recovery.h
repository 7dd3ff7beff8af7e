/* Ends a write that failed or was killed, from its journal and what is on disk.
 * Each step can itself be killed and run again. */
#ifndef ADRFIX_PATCH_RECOVERY_H
#define ADRFIX_PATCH_RECOVERY_H

#include "patch/journal.h"

/* Whether a journal lies in `root`. */
bool recovery_is_pending(Str root);

/* Finishes the pending write, or undoes it where that is the only way to lose nothing.
 * Only `records`, paths from the root, may be replaced. Hold the writer's lock. */
bool recovery_run(Str root, StrList records, Error *error);

/* Puts every replaced file back, then tidies. */
bool recovery_undo(const Journal *journal, Error *error);
/* Removes the temporary files, and last the journal. */
bool recovery_tidy(const Journal *journal, Error *error);

#endif
