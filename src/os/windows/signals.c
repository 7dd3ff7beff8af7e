#include "os/signals.h"

#include <stdatomic.h>

#include "os/windows/win32.h"

/* Here such a write returns an error anyway. */
void signals_survive_size_limit(void) {}

void signals_survive_closed_pipe(void) {}

struct HeldSignals {
    atomic_bool asked_to_stop;
};

/* The handler has no argument, and Ctrl-C is meant for the whole process. */
static HeldSignals for_all;

/* A closed window ends the process all the same, which is a kill like any other. */
static BOOL WINAPI note_request(DWORD kind) {
    (void)kind;
    atomic_store(&for_all.asked_to_stop, true);
    return TRUE;
}

const HeldSignals *signals_hold(Arena *arena) {
    (void)arena;
    SetConsoleCtrlHandler(note_request, TRUE);
    return &for_all;
}

bool signals_ask_to_stop(const HeldSignals *held) {
    return atomic_load(&held->asked_to_stop);
}

void signals_release(const HeldSignals *held) {
    SetConsoleCtrlHandler(note_request, FALSE);
    if (signals_ask_to_stop(held))
        exit((int)STATUS_CONTROL_C_EXIT);
}
