/* What a command writes raises no finding in the records that it touched. */
#ifndef ADRFIX_COMMANDS_RESULT_CHECK_H
#define ADRFIX_COMMANDS_RESULT_CHECK_H

#include "commands/transaction.h"

/* Runs the rules on those records, and makes the safe fixes of what is newly found. Anything else
 * that is new fails the command. In a draft, which is there to be edited, it is only noted. */
bool result_check(Transaction *transaction);

#endif
