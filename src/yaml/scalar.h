/* Writing one YAML scalar. */
#ifndef ADRFIX_YAML_SCALAR_H
#define ADRFIX_YAML_SCALAR_H

#include "base/buf.h"

typedef enum { STYLE_PLAIN, STYLE_SINGLE, STYLE_DOUBLE, STYLE_BLOCK } ScalarStyle;

/* Whether YAML 1.1 and 1.2 readers both read `text`, unquoted, as that string. */
bool scalar_can_be_plain(Str text, bool in_flow);
/* Whether `text` needs no escapes, as it could not have in a comment. */
bool scalar_is_printable(Str text);
/* Whether unquoted `text` would fall apart between `[` and `]`. */
bool scalar_breaks_flow(Str text);
/* In `style` if that can hold the text, else in double quotes. */
Str scalar_write(Arena *arena, Str text, ScalarStyle style, bool in_flow);

#endif
