/* A field of the body with nothing in it: `Status:`, `| Status | |` or `## Status`. */
#ifndef ADRFIX_FORMS_BLANK_H
#define ADRFIX_FORMS_BLANK_H

#include "base/splice.h"
#include "forms/statement.h"
#include "markdown/markdown.h"

/* Puts `value` directly after its label. */
Splice blank_fill(Arena *arena, const Markdown *body, const Statement *field, Str value);
/* The splice, with the spaces after it changed so that a padded table's bars stay in line. */
Splice blank_keep_width(Arena *arena, Str text, Splice splice);

#endif
