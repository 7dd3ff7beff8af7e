/* The record that a user names on the command line. Every command asks here. */
#ifndef ADRFIX_SNAPSHOT_LOOKUP_H
#define ADRFIX_SNAPSHOT_LOOKUP_H

#include "snapshot/snapshot.h"

/* Of several records, the user means the nearest: one in the current directory's own collection,
 * then any below that directory, then one in the own collection of a folder above it. */
size_t lookup_distance(Arena *arena, const Workspace *workspace, const Identity *record);
/* By a number, an ID, a name or a path. The error names the records that may have been meant. */
bool lookup_record(Arena *arena, const Snapshot *snapshot, Str name, FileId *file, Error *error);

#endif
