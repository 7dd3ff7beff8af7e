#ifndef ADRFIX_CLI_HELP_H
#define ADRFIX_CLI_HELP_H

#include <stdio.h>

void help_print(FILE *stream);

#endif
