/* Which decisions bear on a code change. It matches text, and cannot tell whether code complies. */
#ifndef ADRFIX_REVIEW_REVIEW_H
#define ADRFIX_REVIEW_REVIEW_H

#include "review/violations.h"

/* A changed file cites a superseded, deprecated or missing record. */
typedef struct {
    LapsedCitation citation;
    const char *status;
    const Record *latest; /* what stands in its place; NULL if nothing does */
} StaleCitation;

typedef struct {
    const GitChange *change;
    Governed governed;
} ReviewedFile;

typedef struct {
    ViolationList violations;
    VEC(StaleCitation) stale;
    VEC(ReviewedFile) files;
} Review;

/* `changes` must have their added lines. */
Review review_run(Arena *arena, const Snapshot *snapshot, const GitChanges *changes);

#endif
