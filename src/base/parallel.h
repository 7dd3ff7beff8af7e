/* Independent jobs on every core. */
#ifndef ADRFIX_BASE_PARALLEL_H
#define ADRFIX_BASE_PARALLEL_H

#include "base/arena.h"

/* What a job allocates in `arena` ends up in the caller's arena. */
typedef void (*Job)(void *context, size_t index, Arena *arena);

/* Told now and then, on the calling thread, how far the work is. */
typedef struct {
    void (*report)(void *context, const char *activity, size_t done, size_t total);
    void *context;
    const char *activity;
} Progress;

/* Runs `job` for each index below `count`, in no fixed order. */
void parallel_for(Arena *arena, size_t count, Job job, void *context, Progress progress);

void progress_report(Progress progress, size_t done, size_t total);
Progress progress_of(Progress progress, const char *activity);

#endif
