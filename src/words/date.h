/* Dates as people write them. No day is invented and no order guessed. */
#ifndef ADRFIX_WORDS_DATE_H
#define ADRFIX_WORDS_DATE_H

#include "base/str.h"

typedef enum { ORDER_UNKNOWN, ORDER_DMY, ORDER_MDY } DateOrder;

typedef enum {
    DATE_UNREADABLE,
    DATE_NO_DAY,     /* July 2025 */
    DATE_IMPOSSIBLE, /* 2024-02-31 */
    DATE_AMBIGUOUS,  /* 03.05.2020 */
    DATE_OTHER_FORM, /* a real day, not written as YYYY-MM-DD */
    DATE_ISO,
} DateKind;

typedef struct {
    DateKind kind;
    DateOrder shown_order; /* what a date such as 25.05.2020 reveals */
    bool is_foreign;       /* it has words of another language than English */
    int year;
    int month;
    int day;
    Str written; /* the day, as written */
    Str time;    /* with the space or T before it */
    Str tail;    /* whatever follows */
} Date;

/* Reads the date that `text` starts with. */
Date date_read(Str text, DateOrder order);
/* The first that starts within `reach` bytes, other than inside a name or a path. */
Date date_find(Str text, size_t reach, DateOrder order);

static inline bool date_is_real(Date date) {
    return date.kind == DATE_OTHER_FORM || date.kind == DATE_ISO;
}
/* Another date can be written like it, be it only a month. */
static inline bool date_shows_form(Date date) {
    return date_is_real(date) || date.kind == DATE_NO_DAY;
}
/* A real day with the month by name, which nobody can misread: `3 August 2022`. */
bool date_is_in_words(Date date);
/* Whether the time, if there is one, makes it an RFC 3339 timestamp, which every tool reads. */
bool date_is_portable(Date date);
/* YYYYMMDD, which orders real dates; 0 for the others. */
int date_number(Date date);
/* YYYY-MM-DD */
Str date_day(Arena *arena, Date date);
Str date_day_and_time(Arena *arena, Date date);
/* A real day in the form of another; as YYYY-MM-DD where that cannot be told or written. */
Str date_write_like(Arena *arena, Date date, Date model);

#endif
