/* Ends a write that failed or was killed, from its journal and what is on disk.
 * Each step can itself be killed and run again. */
#ifndef ADRFIX_PATCH_RECOVERY_H
#define ADRFIX_PATCH_RECOVERY_H

#include "patch/scope.h"

/* Whether a write has left its journal, or its seal, in `root`. */
bool recovery_is_pending(Str root);

/* Finishes the pending write, or undoes it where that is the only way to lose nothing. Hold the
 * writer's lock. Files may come and go, so list them again afterwards. */
bool recovery_run(Str root, Scope scope, Error *error);

/* Takes back every step that was taken, then tidies. */
bool recovery_undo(Journal *journal, Error *error);
/* Removes the temporary files, the folders left empty, and last the journal and its seal. */
bool recovery_tidy(Journal *journal, Error *error);

#endif
