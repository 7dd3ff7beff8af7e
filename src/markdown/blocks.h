/* Tells what each line is. md4c is called only here, with all its workarounds. */
#ifndef ADRFIX_MARKDOWN_BLOCKS_H
#define ADRFIX_MARKDOWN_BLOCKS_H

#include "markdown/markdown.h"

/* Fills in the lines and the code spans. The comments that are known, other than HTML's, are
 * hidden from md4c, which would read blocks in them. */
void blocks_read(Arena *arena, Markdown *markdown, Span span);

/* A Line without its span, in a sixth of the space. */
typedef struct {
    uint8_t kind;
    uint8_t level;
    uint8_t depth;
    bool opens_block : 1;
    bool opens_item : 1;
    bool quoted : 1;
    bool aside : 1;
} PackedLine;

typedef SLICE(PackedLine) PackedLines; /* blank lines included */

/* `span` is the one that was read. */
PackedLines blocks_pack(Arena *arena, const Markdown *markdown, Span span);
/* Fills in the lines of a `markdown` that has its text. */
void blocks_unpack(Arena *arena, Markdown *markdown, Span span, PackedLines packed);

#endif
