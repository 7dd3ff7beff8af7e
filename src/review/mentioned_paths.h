/* The paths of code that the records speak of. */
#ifndef ADRFIX_REVIEW_MENTIONED_PATHS_H
#define ADRFIX_REVIEW_MENTIONED_PATHS_H

#include "snapshot/snapshot.h"

/* From each path that accepted records mention, to a RecordList of them. */
Map mentioned_paths(Arena *arena, const Snapshot *snapshot);

#endif
