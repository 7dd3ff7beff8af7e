/* The standard streams. */
#ifndef ADRFIX_OS_STREAM_H
#define ADRFIX_OS_STREAM_H

#include <stdbool.h>
#include <stdio.h>

bool stream_is_terminal(FILE *stream);

/* These two go past the buffer of `stdin`, so do not mix them with its functions. */

/* Whether something arrives within that time. The input's end counts. */
bool input_wait(int milliseconds);
/* Waits for at least one byte; 0 at the end. */
size_t input_read(char *bytes, size_t room);

#endif
