#include "os/signals.h"

#include <signal.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

struct HeldSignals {
    sigset_t blocked_before;
};

void signals_survive_size_limit(void) {
    signal(SIGXFSZ, SIG_IGN);
}

void signals_survive_closed_pipe(void) {
    signal(SIGPIPE, SIG_IGN);
}

const HeldSignals *signals_hold(Arena *arena) {
    HeldSignals *held = NEW(arena, HeldSignals);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    EACH_IN (const int, number, STOP_SIGNALS)
        sigaddset(&signals, *number);
    pthread_sigmask(SIG_BLOCK, &signals, &held->blocked_before);
    return held;
}

bool signals_ask_to_stop(const HeldSignals *held) {
    sigset_t pending;
    sigpending(&pending);
    EACH_IN (const int, number, STOP_SIGNALS) {
        struct sigaction action;
        if (sigismember(&pending, *number) && !sigismember(&held->blocked_before, *number) &&
            sigaction(*number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

void signals_release(const HeldSignals *held) {
    pthread_sigmask(SIG_SETMASK, &held->blocked_before, NULL);
}
