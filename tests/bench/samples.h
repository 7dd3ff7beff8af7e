/* The collections that the benchmark generates. */
#ifndef ADRFIX_TESTS_BENCH_SAMPLES_H
#define ADRFIX_TESTS_BENCH_SAMPLES_H

#include "support/tree.h"

enum { RECORD_BYTES = 4096 };

typedef enum {
    SAMPLE_CURRENT,    /* frontmatter, a link in each record, and an index of all */
    SAMPLE_LEGACY,     /* a MADR v2 list in place of frontmatter, and no index */
    SAMPLE_REPOSITORY, /* current records among 30,000 other files, a tenth of them Markdown, in git
                        */
} SampleKind;

Str sample_path(Arena *arena, size_t number);
/* Returns the root, a scratch folder. */
Str sample_write(SampleKind kind, size_t records);

#endif
