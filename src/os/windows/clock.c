#include "os/clock.h"

#include <time.h>

#include "os/windows/win32.h"

uint64_t clock_now(void) {
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return nanoseconds_of((LARGE_INTEGER){{now.dwLowDateTime, (LONG)now.dwHighDateTime}}.QuadPart);
}

int64_t clock_milliseconds(void) {
    return (int64_t)GetTickCount64();
}

Str clock_moment(Arena *arena, uint64_t seconds, TimeZone zone) {
    time_t time = (time_t)seconds;
    struct tm parts = {0};
    (zone == ZONE_UTC ? gmtime_s : localtime_s)(&parts, &time);
    return str_format(arena, "%04d-%02d-%02d %02d%02d%02d", parts.tm_year + 1900, parts.tm_mon + 1,
                      parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec);
}
