/* The day that a command writes. */
#ifndef ADRFIX_COMMANDS_TODAY_H
#define ADRFIX_COMMANDS_TODAY_H

#include "base/error.h"
#include "words/date.h"

/* In the local time zone; or from SOURCE_DATE_EPOCH, in UTC. */
bool today(Arena *arena, Date *date, Error *error);

#endif
