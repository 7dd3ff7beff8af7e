/* Escapes and entities: from Markdown to the characters that they stand for, and back. */
#ifndef ADRFIX_MARKDOWN_ESCAPE_H
#define ADRFIX_MARKDOWN_ESCAPE_H

#include "base/str.h"

/* Whether a backslash stands at `at`, and escapes what follows it. */
bool markdown_escapes(Str text, size_t at);

/* The length of the code span that `text` starts with, or 0. */
size_t markdown_code_length(Str text);

/* A link's target as written, less its query and fragment. */
Str link_path(Str target);
/* That without escapes, entities and percent-encoding. A rare entity's name stays as it is. */
Str link_decode(Arena *arena, Str path);
/* A path as a link's target. Letters of any script stay readable. */
Str link_encode(Arena *arena, Str path);

/* Markdown, so that it stays text between a link's brackets, and in a table's cell. */
Str link_escape_text(Arena *arena, Str text);
/* Markdown, so that MDX takes none of it for code. */
Str mdx_escape(Arena *arena, Str text);
/* Plain text as a line of Markdown that shows it. Code spans stay code. */
Str markdown_escape(Arena *arena, Str text);

#endif
