/* Collections at and past the limits. The tests check their results; the benchmark times them. */
#ifndef ADRFIX_TESTS_SUPPORT_EXTREMES_H
#define ADRFIX_TESTS_SUPPORT_EXTREMES_H

#include "support/tree.h"

typedef struct {
    const char *name;
    void (*write)(Str root, size_t size);
    size_t size;
    const char *profile;
    const char *says; /* in a finding that remains; NULL if none may */
    bool scales;      /* it is within the limits, so its cost should follow its size */
} Extreme;

enum { EXTREME_COUNT = 16 };

extern const Extreme EXTREMES[EXTREME_COUNT];

/* Writes the collection, with one ordinary record that needs a fix. */
void extreme_write(const Extreme *extreme, Str root, size_t size);

#define BYSTANDER STR("adr/99999-bystander.md")

#endif
