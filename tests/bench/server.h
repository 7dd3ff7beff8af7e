#ifndef ADRFIX_TESTS_BENCH_SERVER_H
#define ADRFIX_TESTS_BENCH_SERVER_H

#include "base/str.h"

/* Edits `record`, which has frontmatter, in the language server. `full_run` is in seconds. */
void bench_server(Str program, Str root, Str record, double full_run);

#endif
