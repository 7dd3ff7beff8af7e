/* Makes every index follow a command. What it cannot do becomes a notice. */
#ifndef ADRFIX_COMMANDS_INDEX_UPDATE_H
#define ADRFIX_COMMANDS_INDEX_UPDATE_H

#include "commands/transaction.h"

/* Adds a new record's entry, or restates another's status. */
void index_update(Transaction *transaction, FileId record, bool is_new);

#endif
