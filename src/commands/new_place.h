/* The folder that a new record goes into. */
#ifndef ADRFIX_COMMANDS_NEW_PLACE_H
#define ADRFIX_COMMANDS_NEW_PLACE_H

#include "commands/command.h"

/* The folder that the user is in, that of the record which it supersedes, or of the nearest the one
 * that holds most records. */
bool new_place_choose(const CommandRun *command, const Record *older, Str *place);
/* Where all records are sorted by status, the folder of the proposals, or else of the accepted. */
Str new_place_by_status(Str place, RecordList series);

#endif
