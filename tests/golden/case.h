/* One golden case; the format is in golden/README.md. */
#ifndef ADRFIX_TESTS_GOLDEN_CASE_H
#define ADRFIX_TESTS_GOLDEN_CASE_H

#include "support/tree.h"

typedef struct {
    Str header;
    Tree base;   /* committed on main */
    Tree merged; /* committed on main later, and merged into the branch */
    Tree input;
    Tree want;
    Tree like;
    Tree gone;
    Str stdout_text; /* NULL data if the case gives none */
} Case;

Case case_read(Str text);
/* The value of each `name: value` line of the header. */
StrList case_setting(const Case *golden, const char *name);

#endif
