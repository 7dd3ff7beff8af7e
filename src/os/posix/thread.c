#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "os/system.h"

struct Thread {
    void (*task)(void *argument);
    void *argument;
    pthread_t id;
};

static void *run(void *thread) {
    const Thread *own = thread;
    own->task(own->argument);
    return NULL;
}

Thread *thread_start(Arena *arena, void (*task)(void *argument), void *argument) {
    Thread *thread = arena_copy(arena, &(Thread){task, argument}, sizeof(Thread));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_BYTES);
    int failure = pthread_create(&thread->id, &attributes, run, thread);
    pthread_attr_destroy(&attributes);
    return failure ? NULL : thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->id, NULL);
}

void thread_yield(void) {
    sched_yield();
}

size_t system_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (size_t)cores : 1;
}
