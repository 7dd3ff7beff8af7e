/* `Label: value`, as people write it in Markdown. */
#ifndef ADRFIX_MARKDOWN_LABEL_H
#define ADRFIX_MARKDOWN_LABEL_H

#include "base/str.h"

typedef struct {
    Str label;
    Str value;
    bool has_colon; /* without one, the label is in bold */
    bool is_bold;
} Labelled;

bool label_split(Str line, Labelled *split);
/* Skips the HTML tags that open `text`. */
Str label_after_tags(Str text);
/* A final `<br>` or backslash belongs to the line, not to the value. */
Str label_without_break(Str value);
/* Trims white space, no-break spaces included. */
Str label_trim(Str text);

#endif
