/* A progress line on a terminal, once a run has taken a second. */
#ifndef ADRFIX_CLI_PROGRESS_H
#define ADRFIX_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "os/parallel.h"

typedef struct {
    FILE *stream;
    int64_t next_update; /* see clock_milliseconds */
    bool shown;
} ProgressLine;

/* The result points to `line`. */
Progress progress_line_start(ProgressLine *line, FILE *stream);
/* Call it before printing anything else. */
void progress_line_clear(ProgressLine *line);

#endif
