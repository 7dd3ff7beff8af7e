/* Finds the statements in a record's body, in every form. */
#ifndef ADRFIX_FORMS_BODY_H
#define ADRFIX_FORMS_BODY_H

#include "config/settings.h"
#include "forms/statement.h"
#include "markdown/markdown.h"

/* Whether the text is worth parsing for statements: a label seems to open a line or a part of one.
 */
bool body_has_labels(Str text, const Settings *settings);
/* Appends to `statements`, which is in `scratch`. What they point to is in `arena`. */
void body_read(Arena *arena, Arena *scratch, const Markdown *markdown, const Settings *settings,
               StatementList *statements);
/* The title's line, or NOT_FOUND if the text opens with a section such as "Context". */
size_t body_title(const Markdown *markdown, const Settings *settings);
bool body_is_links_heading(const Markdown *markdown, size_t heading, const Settings *settings);

#endif
