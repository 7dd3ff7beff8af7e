/* How a collection writes a status. */
#ifndef ADRFIX_EDIT_STATUS_WORDS_H
#define ADRFIX_EDIT_STATUS_WORDS_H

#include "snapshot/snapshot.h"

typedef struct {
    Str word;
    Str whole; /* with the emoji or emphasis that the collection gives it; empty if none is known */
} StatusWords;

/* Whether `text`, which reads as `status`, is only its word, decoration aside, or a picture of it.
 */
bool status_is_word_or_badge(Str text, StatusText status);

/* `wanted`, for a status in that place which is to look like `model`'s. One of the five by its
 * plain name becomes the word that the collection has for it. */
StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted);
/* For a key, where there is no record to go by. */
Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted);

#endif
