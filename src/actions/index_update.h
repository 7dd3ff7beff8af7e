/* Makes every index follow a command. What it cannot do becomes a notice. */
#ifndef ADRFIX_ACTIONS_INDEX_UPDATE_H
#define ADRFIX_ACTIONS_INDEX_UPDATE_H

#include "actions/transaction.h"

/* Adds a new record's entry, or restates another's status. */
void index_update(Transaction *transaction, FileId record, bool is_new);

#endif
