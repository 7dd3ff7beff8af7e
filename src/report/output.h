/* A stream to print on. Records are other people's text, so it passes through `printable`. */
#ifndef ADRFIX_REPORT_OUTPUT_H
#define ADRFIX_REPORT_OUTPUT_H

#include <stdio.h>

#include "base/str.h"

typedef struct {
    FILE *stream;
    bool colour;
    bool for_people; /* a terminal: source lines and table headers are welcome */
} Output;

typedef enum {
    PAINT_NONE,
    PAINT_BOLD,
    PAINT_DIM,
    PAINT_RED,
    PAINT_GREEN,
    PAINT_YELLOW,
    PAINT_CYAN
} Paint;

/* One line of UTF-8 that cannot steer a terminal: control characters become visible escapes. */
Str printable(Arena *arena, Str text);

void output_raw(Output out, Str text);
/* Prints `printable(text)`. */
void output_text(Output out, Paint paint, Str text);
/* "" for one, else "s". */
const char *plural(size_t count);

#endif
