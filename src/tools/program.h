#ifndef ADRFIX_TOOLS_PROGRAM_H
#define ADRFIX_TOOLS_PROGRAM_H

/* What a program, a schema or a site's template says to the machine: its text without comments. */
#include "base/str.h"
#include "markdown/markdown.h"

typedef struct {
    Str code;     /* what stands outside the literals */
    Str literals; /* strings and patterns, one a line; in a shell script, the bare words too */
} Program;

/* By its name alone, so that no other file need be read. */
bool program_may_be(Str path);
/* Both parts are empty for prose and data. */
Program program_read(Arena *arena, Str path, Str text);

/* The comments and docstrings, in order. In a language that is not known, they have any of the
 * usual marks. */
SpanList program_comments(Arena *arena, Str path, Str text);

#endif
