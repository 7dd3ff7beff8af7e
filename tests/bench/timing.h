/* Runs programs, and takes their time and memory. */
#ifndef ADRFIX_TESTS_BENCH_TIMING_H
#define ADRFIX_TESTS_BENCH_TIMING_H

#include "support/tree.h"

enum { MOST_COMMANDS = 4, MOST_ROUNDS = 201 };

typedef struct {
    double seconds;
    double mib;
} Cost;

double now(void);
/* NULL if the program, which is looked for on the PATH, is not installed. */
const char **command_line(StrList words);
/* The commands take turns, after one round that warms the cache. Each gets its median; one that is
 * NULL, zero. */
void measure(Str root, const char **lines[MOST_COMMANDS], size_t rounds,
             Cost medians[MOST_COMMANDS]);
/* The median of three runs. Exit status 2 ends the benchmark, unless the command `is_refused`. */
Cost measure_alone(Str root, const char **line, bool is_refused);

#endif
