/* --stdin-filename: standard input stands in for one file. */
#ifndef ADRFIX_CLI_STDIN_H
#define ADRFIX_CLI_STDIN_H

#include "cli/commands.h"

/* Reads it, and makes it the run's one buffer and PATH. */
bool stdin_take(Invocation *invocation);
/* For --write: prints the mended text, which leaves stderr for the report. */
bool stdin_print_mended(Invocation *invocation);
/* For --write, after a failure: prints the text as it came. A filter that gave nothing would blank
 * the buffer of an editor that ignores the exit status. */
void stdin_give_back(const Invocation *invocation, int argc, char **argv);

#endif
