/* The next numbers that are free, here and on other branches. */
#ifndef ADRFIX_COMMANDS_NEXT_NUMBER_H
#define ADRFIX_COMMANDS_NEXT_NUMBER_H

#include "commands/command.h"

/* One run of numbers. */
typedef struct {
    Str place;  /* the folder, from the root; it need not exist */
    Str prefix; /* as in an Identity; empty for any */
} Series;

/* Gives out numbers. It looks at git and at the files once for each series. */
typedef struct {
    const CommandRun *command;
    Str title;         /* of the record that needs one; may be empty */
    bool ignores_uses; /* for records whose names have no numbers */
    Map series;
} NumberSource;

/* The first above the highest of the series, here and on the base branch, so that no old number
 * gets a new meaning. Subfolders of a collection count together, unless they number on their own.
 * A notice says if it passes over one that another branch holds or that a file cites. One that is
 * cited beside the title is free. Only an unknown --base is an error. */
bool next_number(NumberSource *source, Series series, uint64_t *number);

/* Whether the numbers of the series run through all folders of its collection. */
bool series_spans_folders(const Project *project, Series series);

#endif
