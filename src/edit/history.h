/* A status whose entries start with dates. The past stays, so a change is a new entry. */
#ifndef ADRFIX_EDIT_HISTORY_H
#define ADRFIX_EDIT_HISTORY_H

#include "forms/edit.h"
#include "record/record.h"

/* The date that opens the entry that counts; not a real one if there is none. */
Date history_date(const Record *record, const StatedStatus *status);
/* The first date anywhere in `text`; its `written` is empty if there is none. */
Date history_find_date(const Record *record, Str text);
/* An entry like the one that counts, with `date` and `words`, at the history's latest end. */
Edit history_entry(Arena *arena, const Record *record, const StatedStatus *status, Date date,
                   Str words);
/* `Deprecated (DATE)`, or like `Accepted on DATE` if the status is so. */
Str history_dated_word(Arena *arena, const Record *record, const StatedStatus *status, Date date,
                       Str word);

#endif
