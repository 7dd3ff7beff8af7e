/* Tells what each line is. md4c is called only here, with all its workarounds. */
#ifndef ADRFIX_MARKDOWN_BLOCKS_H
#define ADRFIX_MARKDOWN_BLOCKS_H

#include "markdown/markdown.h"

/* Fills in the lines and the code spans. The comments that are known, other than HTML's, are
 * hidden from md4c, which would read blocks in them. */
void blocks_read(Arena *arena, Markdown *markdown, Span span);

#endif
