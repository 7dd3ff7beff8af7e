#include "os/clock.h"

#include <time.h>

static uint64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * NANOSECONDS_A_SECOND + (uint64_t)time.tv_nsec;
}

uint64_t clock_now(void) {
    return read_clock(CLOCK_REALTIME);
}

int64_t clock_milliseconds(void) {
    return (int64_t)(read_clock(CLOCK_MONOTONIC) / (NANOSECONDS_A_SECOND / 1000));
}

Str clock_moment(Arena *arena, uint64_t seconds, TimeZone zone) {
    time_t time = (time_t)seconds;
    struct tm parts = {0};
    (zone == ZONE_UTC ? gmtime_r : localtime_r)(&time, &parts);
    char moment[sizeof "YYYY-MM-DD hhmmss"] = {0};
    strftime(moment, sizeof moment, "%Y-%m-%d %H%M%S", &parts);
    return str_copy(arena, str_of(moment));
}
