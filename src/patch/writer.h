/* Modifies, creates and renames a set of files, all or none. Nothing else in adrfix changes a
 * record.
 *
 * Invariants, at every instant:
 *   1. Each path is wholly old or wholly new: it changes only by rename.
 *   2. Every temporary file and new folder is named in a journal that is already on disk, and no
 *      other write uses the temporary names.
 *   3. No path changes before all new text is flushed and the journal is committed.
 *   4. Until the last step is taken and flushed, every old text has a backup.
 *   5. A renamed file has its old name, its new one, or both.
 * So a committed journal can be finished or undone, and an idle one needs only tidying. */
#ifndef ADRFIX_PATCH_WRITER_H
#define ADRFIX_PATCH_WRITER_H

#include "base/error.h"
#include "os/parallel.h"
#include "patch/change.h"

/* Hold the root's lock; see os/disk.h. Each path may be written once. A new path must be free, even
 * of a file that is renamed away, unless it is that file's own in another letter case. Missing
 * folders are made, and those that a rename empties are removed. Nothing is written in `.git` or
 * through a symbolic link; the caller decides about paths outside the root. */
bool writer_apply(Str root, FileChangeList changes, Progress progress, Error *error);

/* What a journal may touch. One can arrive with a checkout, so none is trusted for being there. */
typedef struct {
    StrList records; /* from the root */
    StrList places;  /* absolute: the files and folders outside the root that may be written */
} Scope;

/* Whether a write has left its journal, or its seal, in `root`. */
bool recovery_is_pending(Str root);

/* Finishes the pending write, or undoes it where that is the only way to lose nothing. Hold the
 * writer's lock. Files may come and go, so list them again afterwards. */
bool recovery_run(Str root, Scope scope, Error *error);

#endif
