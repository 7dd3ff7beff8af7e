/* This process, and running another. */
#ifndef ADRFIX_OS_PROCESS_H
#define ADRFIX_OS_PROCESS_H

#include "base/str.h"

typedef struct {
    Str output;
    Str messages;
    bool succeeded;
} ProcessResult;

/* For the start of `main`. Afterwards the arguments are UTF-8, and the standard streams pass bytes
 * through unchanged. */
char **process_start(Arena *arena, int *argc, char **argv);

/* This process's own, each as NAME=VALUE. */
StrList process_environment(Arena *arena);
/* The program is sought on the PATH, and has no input. If it cannot be run, errno says why. */
bool process_capture(Arena *arena, StrList command, StrList environment, ProcessResult *result);

#endif
