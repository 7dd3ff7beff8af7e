/* What frontmatter means, according to libfyaml's document API rather than adrfix's own model. */
#ifndef ADRFIX_TESTS_SUPPORT_MEANING_H
#define ADRFIX_TESTS_SUPPORT_MEANING_H

#include "base/str.h"

/* The top-level pairs as "key=value", in order. A list is "[a|b]". False if it does not parse. */
bool meaning_of(Str file, StrList *pairs, Str *body);

#endif
