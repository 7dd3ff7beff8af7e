/* Independent jobs on every core. */
#ifndef ADRFIX_OS_PARALLEL_H
#define ADRFIX_OS_PARALLEL_H

#include <stdatomic.h>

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

/* One job that mostly waits, beside the caller's own work. It must be finished. */
typedef struct Task Task;

Task *task_start(Arena *arena, void (*job)(void *context, Arena *arena), void *context);
/* Waits for it, and moves what it has allocated to `arena`. */
void task_finish(Arena *arena, Task *task);

void progress_report(Progress progress, size_t done, size_t total);
Progress progress_of(Progress progress, const char *activity);

/* Make it static. */
typedef struct {
    atomic_bool has_started;
    atomic_bool is_done;
} Once;

void run_once_slowly(Once *once, void (*task)(void));

/* Of all threads, the first runs the short `task`, and the others wait for it. */
static inline void run_once(Once *once, void (*task)(void)) {
    if (!atomic_load(&once->is_done))
        run_once_slowly(once, task);
}

#endif
