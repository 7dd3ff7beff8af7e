/* Lines of code that name a product which a governing record passed over. */
#ifndef ADRFIX_REVIEW_VIOLATIONS_H
#define ADRFIX_REVIEW_VIOLATIONS_H

#include "base/buf.h"
#include "review/governance.h"

typedef struct {
    Str path;
    size_t line;
    const Record *record;
    Str option;
} Violation;

typedef VEC(Violation) ViolationList;

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    const GitChanges *changes;
    ViolationList found;
    Map bans;    /* from a record's path to the products that it passed over */
    Map indexes; /* from a mentioned path to the index of its records' products */
    Map adopted; /* see is_adopted */
    Map older;   /* see older_use */
    Buf letters; /* room for the key that is being looked up */
} Violations;

Violations violations_make(Arena *arena, const Snapshot *snapshot, const GitChanges *changes);
/* In the lines that `change` adds to `file`. */
void violations_find(Violations *violations, TextFile *file, const GitChange *change,
                     const Governed *governed);

#endif
