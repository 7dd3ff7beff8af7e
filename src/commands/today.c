#include "commands/today.h"

#include "os/clock.h"

/* The last second of the year 9999. */
#define LATEST_EPOCH 253402300799U

bool today(Arena *arena, Date *date, Error *error) {
    Str epoch = str_of(getenv("SOURCE_DATE_EPOCH"));
    if (str_skip(epoch, 0, is_digit) < epoch.len || str_to_number(epoch) > LATEST_EPOCH)
        return error_set(error, ERROR_USAGE,
                         "SOURCE_DATE_EPOCH must be the seconds since 1970, not `%.*s`",
                         FMT(epoch));
    Str day = epoch.len ? clock_day(arena, str_to_number(epoch), ZONE_UTC)
                        : clock_day(arena, clock_now() / NANOSECONDS_A_SECOND, ZONE_LOCAL);
    *date = date_read(day, ORDER_UNKNOWN);
    return true;
}
