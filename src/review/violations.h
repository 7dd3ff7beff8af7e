/* Lines that bring a package into the code, though a governing record passed it over. */
#ifndef ADRFIX_REVIEW_VIOLATIONS_H
#define ADRFIX_REVIEW_VIOLATIONS_H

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
    Map products; /* from a record's path to those that it passed over */
    Map indexes;  /* from a mentioned path to the index of its records' products */
    Map adopted;  /* see is_adopted */
    Map older;    /* see was_imported */
} Violations;

Violations violations_make(Arena *arena, const Snapshot *snapshot, const GitChanges *changes);
/* In the lines that `change` adds to `file`. */
void violations_find(Violations *violations, TextFile *file, const GitChange *change,
                     const Governed *governed);

#endif
