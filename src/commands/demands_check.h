/* Holds a command's result to what the settings demand; see edit/demands.h. */
#ifndef ADRFIX_COMMANDS_DEMANDS_CHECK_H
#define ADRFIX_COMMANDS_DEMANDS_CHECK_H

#include "commands/transaction.h"

/* For a record that the command has edited or made. A status that the settings reject fails the
 * command; what a draft still lacks, and a key that is not yet answered, get a note. */
bool demands_check(const Transaction *transaction, FileId file, bool is_new);
/* The notes for the first record of a root, which no collection holds yet. */
void demands_check_first(const Transaction *transaction, Str path, Str status);

#endif
