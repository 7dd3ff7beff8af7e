/* The next number that is free, here and on the base branch. */
#ifndef ADRFIX_COMMANDS_NEXT_NUMBER_H
#define ADRFIX_COMMANDS_NEXT_NUMBER_H

#include "engine/project.h"

/* One run of numbers. */
typedef struct {
    Str place;  /* the folder, from the root; it need not exist */
    Str prefix; /* as in an Identity; empty for any */
} Series;

/* One more than the highest in the series, so that no old number gets a new meaning. Subfolders of
 * a collection count together, unless they number on their own. The records need only be listed.
 * Without git or a base branch, the work tree decides; only an unknown --base is an error. */
bool next_number(const Project *project, Series series, uint64_t *number, Error *error);

/* Whether the numbers of the series run through all folders of its collection. */
bool series_spans_folders(const Project *project, Series series);

#endif
