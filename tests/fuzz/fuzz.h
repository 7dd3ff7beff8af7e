/* What the fuzz targets share. */
#ifndef ADRFIX_TESTS_FUZZ_FUZZ_H
#define ADRFIX_TESTS_FUZZ_FUZZ_H

#include <stdio.h>

#include "support/documents.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static inline Document fuzz_parse(Arena *arena, Str text) {
    return document_of(arena, str_copy(arena, text));
}

#endif
