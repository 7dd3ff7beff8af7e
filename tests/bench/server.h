#ifndef ADRFIX_TESTS_BENCH_SERVER_H
#define ADRFIX_TESTS_BENCH_SERVER_H

#include "base/str.h"

/* Edits `record`, which has frontmatter, in the language server. `full_run` is in seconds. */
void bench_server(Str program, Str root, Str record, double full_run);

/* What ten times the open files cost. */
void bench_open_files(Str program, Str root);

#endif
