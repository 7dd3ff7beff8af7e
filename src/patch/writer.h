/* Replaces a set of files, all or none. Nothing else in adrfix changes a record.
 *
 * Invariants, at every instant:
 *   1. Each target is wholly old or wholly new: it changes only by rename.
 *   2. Every temporary file is named in a journal that is already on disk.
 *   3. No target changes before all new content is flushed and the journal is committed.
 *   4. Until the last target is replaced and flushed, every old content has a backup.
 * So a tentative journal can always be undone, and a committed one finished or undone. */
#ifndef ADRFIX_PATCH_WRITER_H
#define ADRFIX_PATCH_WRITER_H

#include "base/error.h"
#include "base/parallel.h"
#include "patch/change.h"

/* Keeps other writers out of `root` until `*lock`, a descriptor, is closed. */
bool writer_lock(Str root, int *lock, Error *error);

/* A change with no splices is a file that the others rely on: it is checked, and not touched. */
bool writer_apply(Str root, FileChangeList changes, Progress progress, Error *error);

#endif
