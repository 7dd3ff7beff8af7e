/* Where a file of any kind holds running text: prose, or a comment or a sentence in code. */
#ifndef ADRFIX_MENTION_RUNNING_TEXT_H
#define ADRFIX_MENTION_RUNNING_TEXT_H

#include "markdown/markdown.h"

typedef struct {
    Str path; /* from the root */
    Str text;
    const Markdown *body; /* NULL unless it is Markdown */
    size_t body_start;
    /* How far it has been scanned for long comments, and what ends the one that is open there. */
    size_t scanned;
    Str closer;
} TextFile;

/* No name, link or row reaches further from its number, which keeps long lines linear. */
enum { TEXT_REACH = 512 };

/* The text of its line on either side of an offset, within reach. */
Str text_before(Str text, size_t offset);
Str text_after(Str text, size_t offset);

bool text_in_code_block(const TextFile *file, size_t offset);
/* Rising offsets cost one pass over the file. */
bool text_is_running(TextFile *file, Span word);

#endif
