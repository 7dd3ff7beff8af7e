/* A SARIF consumer, as small as the standard allows. */
#ifndef ADRFIX_TESTS_GOLDEN_SARIF_H
#define ADRFIX_TESTS_GOLDEN_SARIF_H

#include "support/tree.h"

/* `tree` with every fix of the log applied. */
Tree sarif_apply(Tree tree, Str log);

#endif
