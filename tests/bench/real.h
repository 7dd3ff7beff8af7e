/* The benchmark on real repositories. */
#ifndef ADRFIX_TESTS_BENCH_REAL_H
#define ADRFIX_TESTS_BENCH_REAL_H

#include "base/str.h"

/* Times `--dry-run` in each git work tree that `folder` holds. False if there is none. */
bool bench_repositories(Str program, Str folder);

#endif
