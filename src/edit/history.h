/* A status whose entries start with dates. The past stays, so a change is a new entry. */
#ifndef ADRFIX_EDIT_HISTORY_H
#define ADRFIX_EDIT_HISTORY_H

#include "forms/edit.h"
#include "record/record.h"

/* The date that opens the entry that counts; not a real one if there is none. */
Date history_date(const Record *record);
/* An entry like the one that counts, with `date` and `words`, at the history's latest end. */
Edit history_entry(Arena *arena, const Record *record, Date date, Str words);

#endif
