/* The steps in which a command sets a status, or writes one side of a supersession. Those that
 * return text say why they cannot, or return NULL. */
#ifndef ADRFIX_COMMANDS_SUCCESSION_H
#define ADRFIX_COMMANDS_SUCCESSION_H

#include "commands/transaction.h"

const char *succession_set_status(Transaction *transaction, FileId file, StatusText wanted);

/* Fails, with the run's error, if `newer` must not supersede `older`. */
bool succession_check(const Transaction *transaction, FileId older, FileId newer);
const char *succession_name_predecessor(Transaction *transaction, FileId older, FileId newer);
/* Marks the older record as superseded, and names its successor where its form does. */
const char *succession_retire(Transaction *transaction, FileId older, FileId newer);

#endif
