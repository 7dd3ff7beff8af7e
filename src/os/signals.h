/* Requests to stop, and failed writes that would end the process. */
#ifndef ADRFIX_OS_SIGNALS_H
#define ADRFIX_OS_SIGNALS_H

#include "base/arena.h"
#include "base/str.h"

/* With these, such a write returns an error instead. */
void signals_survive_size_limit(void);
void signals_survive_closed_pipe(void);

typedef struct HeldSignals HeldSignals;

/* Until they are released, Ctrl-C and its like wait. */
const HeldSignals *signals_hold(Arena *arena);
bool signals_ask_to_stop(const HeldSignals *held);
void signals_release(const HeldSignals *held);

#endif
