#include "actions/today.h"

#include <time.h>

/* The last second of the year 9999. */
#define LATEST_EPOCH 253402300799U

bool today(Arena *arena, Date *date, Error *error) {
    Str epoch = str_of(getenv("SOURCE_DATE_EPOCH"));
    if (str_skip(epoch, 0, is_digit) < epoch.len || str_to_number(epoch) > LATEST_EPOCH)
        return error_set(error, ERROR_USAGE,
                         "SOURCE_DATE_EPOCH must be the seconds since 1970, not `%.*s`",
                         FMT(epoch));
    time_t now = epoch.len ? (time_t)str_to_number(epoch) : time(NULL);
    struct tm parts = {0};
    (epoch.len ? gmtime_r : localtime_r)(&now, &parts);
    char day[sizeof "YYYY-MM-DD"] = {0};
    strftime(day, sizeof day, "%Y-%m-%d", &parts);
    *date = date_read(str_copy(arena, str_of(day)), ORDER_UNKNOWN);
    return true;
}
