/* Finds the fences and turns the YAML between them into fields. */
#ifndef ADRFIX_DOCUMENT_FRONTMATTER_H
#define ADRFIX_DOCUMENT_FRONTMATTER_H

#include "document/document.h"

/* Sets where the frontmatter and the body lie, or the problem. */
void frontmatter_locate(Document *document);
/* Fills in the frontmatter's part of `document`, or its problem. The field list and the problem
 * are left in `scratch`; what the fields point to is in `arena`. */
void frontmatter_read(Arena *arena, Arena *scratch, Document *document);

/* Whether a line after the first is indented with a tab. libfyaml accepts that after some values
 * and not after others, so no edit may bring the two together. */
bool has_tab_indentation(Str text);

/* Where the comment starts within `line` of the frontmatter, or NOT_FOUND. `field` is the field
 * that the line may belong to, and `*item` a cursor into its items: start it at 0. */
size_t frontmatter_find_comment(Str text, Span line, const Field *field, size_t *item);

#endif
