/* The Language Server Protocol, on top of engine/live.h. */
#ifndef ADRFIX_SERVER_SERVER_H
#define ADRFIX_SERVER_SERVER_H

#include <adrfix/adrfix.h>
#include <stdbool.h>
#include <stdio.h>

/* Serves until the client says `exit` or goes away. Returns whether it had asked for a shutdown.
 * `options` is a run that lends its options to every check. */
bool server_run(const adrfix *options, FILE *output);

#endif
