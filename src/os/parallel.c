#include "os/parallel.h"

#include "os/system.h"

enum { MAX_THREADS = 4, JOBS_WORTH_A_THREAD = 3, JOBS_WORTH_BATCHES = 64, BATCH = 4 };

typedef struct {
    Job job;
    void *context;
    size_t count;
    atomic_size_t next;
} Queue;

typedef struct {
    Thread *thread;
    Queue *queue;
    Arena arena;
} Worker;

static bool run_batch(Queue *queue, Arena *arena) {
    size_t batch = queue->count < JOBS_WORTH_BATCHES ? 1 : BATCH;
    size_t first = atomic_fetch_add(&queue->next, batch);
    for (size_t i = first; i < first + batch && i < queue->count; i++)
        queue->job(queue->context, i, arena);
    return first + batch < queue->count;
}

static void work(void *argument) {
    Worker *worker = argument;
    while (run_batch(worker->queue, &worker->arena))
        ;
}

static size_t thread_count(size_t jobs) {
    size_t wanted = jobs / JOBS_WORTH_A_THREAD;
    size_t cores = wanted > 1 ? system_core_count() : 1;
    if (wanted > cores)
        wanted = cores;
    return wanted < MAX_THREADS ? wanted : MAX_THREADS;
}

void parallel_for(Arena *arena, size_t count, Job job, void *context, Progress progress) {
    Queue queue = {job, context, count, 0};
    Worker workers[MAX_THREADS - 1];
    size_t started = 0;
    for (size_t threads = thread_count(count); started + 1 < threads; started++) {
        workers[started] = (Worker){.queue = &queue};
        workers[started].thread = thread_start(arena, work, &workers[started]);
        if (!workers[started].thread)
            break;
    }
    while (run_batch(&queue, arena))
        progress_report(progress, atomic_load(&queue.next), count);
    for (size_t i = 0; i < started; i++) {
        thread_join(workers[i].thread);
        arena_adopt(arena, &workers[i].arena);
    }
}

struct Task {
    void (*job)(void *context, Arena *arena);
    void *context;
    Thread *thread;
    Arena arena;
};

static void run_task(void *argument) {
    Task *task = argument;
    task->job(task->context, &task->arena);
}

Task *task_start(Arena *arena, void (*job)(void *context, Arena *arena), void *context) {
    Task *task = arena_copy(arena, &(Task){job, context}, sizeof(Task));
    task->thread = system_core_count() > 1 ? thread_start(arena, run_task, task) : NULL;
    if (!task->thread)
        run_task(task);
    return task;
}

void task_finish(Arena *arena, Task *task) {
    if (task->thread)
        thread_join(task->thread);
    arena_adopt(arena, &task->arena);
}

void progress_report(Progress progress, size_t done, size_t total) {
    if (progress.report)
        progress.report(progress.context, progress.activity, done < total ? done : total, total);
}

Progress progress_of(Progress progress, const char *activity) {
    progress.activity = activity;
    return progress;
}

void run_once_slowly(Once *once, void (*task)(void)) {
    if (!atomic_exchange(&once->has_started, true)) {
        task();
        atomic_store(&once->is_done, true);
    }
    while (!atomic_load(&once->is_done))
        thread_yield();
}
