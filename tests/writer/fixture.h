/* A collection whose repair moves links between files in both directions. */
#ifndef ADRFIX_TESTS_WRITER_FIXTURE_H
#define ADRFIX_TESTS_WRITER_FIXTURE_H

#include <adrfix/adrfix.h>

#include "support/test.h"

typedef struct {
    Str root;
    Tree old;
    Tree repaired;
} Fixture;

/* In a new scratch folder. */
Fixture fixture_new(void);
/* Puts the old files back, and nothing else. */
void fixture_reset(const Fixture *fixture);
adrfix *fixture_open(Str root);
/* The error; empty on success. */
Str fixture_write(Str root);
void assert_tree(Str root, Tree expected);

#define OLDER STR("adr/0001-a.md")
#define NEWER STR("adr/sub/0002-b.md")

#endif
