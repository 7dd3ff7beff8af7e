/* What site generators add to Markdown, and set apart from the text: comments and admonitions. */
#ifndef ADRFIX_MARKDOWN_ASIDES_H
#define ADRFIX_MARKDOWN_ASIDES_H

#include "markdown/markdown.h"

/* Lists the comments outside code. Returns whether one of them is unknown to md4c and fills a
 * line, so that the blocks must be read again. */
bool asides_find_comments(Arena *arena, Markdown *markdown, Span span);
void asides_mark_admonitions(Markdown *markdown);
/* MkDocs' `!!! note`, `??? note` or `=== "Tab"`, whose content is indented below it. */
bool asides_opens_indented(Str line);

#endif
