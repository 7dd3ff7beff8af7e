/* The next number that is free, here and on the base branch. */
#ifndef ADRFIX_COMMANDS_NEXT_NUMBER_H
#define ADRFIX_COMMANDS_NEXT_NUMBER_H

#include "commands/command.h"

/* One run of numbers. */
typedef struct {
    Str place;  /* the folder, from the root; it need not exist */
    Str prefix; /* as in an Identity; empty for any */
} Series;

/* One more than the highest in the series, so that no old number gets a new meaning. Subfolders of
 * a collection count together, unless they number on their own. The records need only be listed.
 * Without git or a base branch, the work tree decides; only an unknown --base is an error. */
bool next_number(const Project *project, Series series, uint64_t *number, Error *error);

/* The first from `number` on that no other branch holds and no file cites, other than beside
 * `title`: that is the number which was planned for it. A notice says why it passed one over. */
uint64_t first_unused_number(const CommandRun *command, Series series, uint64_t number, Str title);

/* Whether it is an archive, or lies in one. */
bool place_is_archived(Str place);

/* Whether the numbers of the series run through all folders of its collection. */
bool series_spans_folders(const Project *project, Series series);

#endif
