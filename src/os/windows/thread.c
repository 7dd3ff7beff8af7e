#include "os/system.h"
#include "os/windows/win32.h"

struct Thread {
    void (*task)(void *argument);
    void *argument;
    HANDLE handle;
};

static DWORD WINAPI run(void *thread) {
    const Thread *own = thread;
    own->task(own->argument);
    return 0;
}

Thread *thread_start(Arena *arena, void (*task)(void *argument), void *argument) {
    Thread *thread = arena_copy(arena, &(Thread){task, argument}, sizeof(Thread));
    thread->handle = CreateThread(NULL, THREAD_STACK_BYTES, run, thread,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ? thread : NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void thread_yield(void) {
    SwitchToThread();
}

size_t system_core_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}
