/* Votes on what is usual. Use one of these four thresholds before you add another:
 *
 *   the commonest      has the most votes; of equals, the one that was cast first
 *   a majority         is more than half of those that have the choice
 *   a habit            is a majority of three or more, and so no slip that was copied once
 *   an unbroken habit  has no vote against it
 */
#ifndef ADRFIX_BASE_POLL_H
#define ADRFIX_BASE_POLL_H

#include "base/map.h"

enum { FEWEST_FOR_A_HABIT = 3 };

/* The answers to a question of yes or no. */
typedef struct {
    size_t yes;
    size_t all;
} Share;

static inline void share_cast(Share *share, bool yes) {
    share->yes += yes;
    share->all++;
}

static inline Share share_against(Share share) {
    return (Share){share.all - share.yes, share.all};
}

bool is_majority(Share share);
bool is_habit(Share share);
bool is_unbroken_habit(Share share);

/* One answer to an open question. Where none wins, a zeroed one is returned. */
typedef struct {
    Str text;
    const void *example; /* what came with its first vote */
    size_t votes;
} Answer;

/* Start with `Poll poll = {.arena = arena}`. */
typedef struct {
    Arena *arena;
    VEC(Answer *) answers; /* in the order of their first votes */
    Map by_text;
    size_t voters;
} Poll;

/* `text` is not copied. `example` may be NULL. */
void poll_cast(Poll *poll, Str text, const void *example);
/* For one that had the choice, and gave no answer: it counts against every majority. */
void poll_abstain(Poll *poll);

Share poll_share(const Poll *poll, Str text);
Answer poll_commonest(const Poll *poll);
Answer poll_majority(const Poll *poll);
Answer poll_habit(const Poll *poll);

#endif
