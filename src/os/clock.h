/* The time. */
#ifndef ADRFIX_OS_CLOCK_H
#define ADRFIX_OS_CLOCK_H

#include "base/str.h"

enum { NANOSECONDS_A_SECOND = 1000000000 };

/* Nanoseconds since 1970. */
uint64_t clock_now(void);
/* From any start; it never jumps. */
int64_t clock_milliseconds(void);

typedef enum { ZONE_LOCAL, ZONE_UTC } TimeZone;
/* `YYYY-MM-DD hhmmss`, for the seconds since 1970. */
Str clock_moment(Arena *arena, uint64_t seconds, TimeZone zone);

#endif
