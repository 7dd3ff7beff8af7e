/* Reads the command line. */
#ifndef ADRFIX_CLI_ARGUMENTS_H
#define ADRFIX_CLI_ARGUMENTS_H

#include "base/error.h"
#include "cli/interface.h"

typedef struct {
    Option option;
    const char *value;
} GivenOption;

typedef struct {
    Command command;
    VEC(GivenOption) given;           /* in order */
    const char *values[OPTION_COUNT]; /* the last of each; "" for a flag; NULL if absent */
    StrList operands;
    Str format; /* the command's default if none was given */
} Arguments;

bool arguments_parse(Arena *arena, int argc, char **argv, Arguments *arguments, Error *error);
/* What a follow-up command should repeat, quoted for a shell, each part after a space. */
Str arguments_repeat(Arena *arena, const Arguments *arguments);

#endif
