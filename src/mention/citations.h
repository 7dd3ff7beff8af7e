/* Text that ties code and records together: records cited in code, paths mentioned in records. */
#ifndef ADRFIX_MENTION_CITATIONS_H
#define ADRFIX_MENTION_CITATIONS_H

#include "snapshot/snapshot.h"

typedef struct {
    Str text;
    size_t line;
    Lookup found; /* empty if no record answers to it */
} Citation;

typedef VEC(Citation) CitationList;

/* IDs such as ADR-0042, and records' file names. */
CitationList citations_in(Arena *arena, const Catalog *catalog, Str text);

/* From each path that accepted records mention, to a RecordList of them. */
Map mentioned_paths(Arena *arena, const Snapshot *snapshot);

#endif
