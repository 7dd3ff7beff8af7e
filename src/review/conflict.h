/* Decisions in one domain that contradict each other. */
#ifndef ADRFIX_REVIEW_CONFLICT_H
#define ADRFIX_REVIEW_CONFLICT_H

#include "snapshot/snapshot.h"

/* In tenths, so that sums are exact. */
enum {
    SCORE_SAME_DOMAIN = 3,
    SCORE_BOTH_ACCEPTED = 2,
    SCORE_OPPOSITE = 4,
    SCORE_FAR_APART = 1,
    SCORE_TO_WARN = 7,
};

typedef struct {
    const Record *earlier;
    const Record *later;
    Str earlier_choice;
    Str later_choice;
    bool both_accepted;
    bool far_apart;
} Conflict;

typedef VEC(Conflict) ConflictList;

/* At most one for each later record: the one that scores highest. */
ConflictList conflicts_find(Arena *arena, const Snapshot *snapshot);
int conflict_score(const Conflict *conflict);

#endif
