/* How a collection writes a status. */
#ifndef ADRFIX_EDIT_STATUS_WORDS_H
#define ADRFIX_EDIT_STATUS_WORDS_H

#include "analysis/snapshot.h"

typedef struct {
    Str word;
    Str whole; /* with the emoji or emphasis that the collection gives it; empty if none is known */
} StatusWords;

/* Nothing but the status's word, decoration aside. */
bool status_is_one_word(const StatedStatus *status);

/* `wanted`, for a status in that place which is to look like `model`'s. One of the five by its
 * plain name becomes the word that the collection has for it. */
StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted);
/* For a key, where there is no record to go by. */
Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted);

#endif
