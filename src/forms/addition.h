#ifndef ADRFIX_FORMS_ADDITION_H
#define ADRFIX_FORMS_ADDITION_H

/* Adds to the body, in the manner of a statement that is there. */
#include "forms/form.h"

/* These serve EDIT_ADD_ITEM and EDIT_ADD_STATEMENT. */
const char *addition_obstacle_in_body(const Document *document, const Edit *edit);
void addition_render(Rendering *rendering, const Edit *edit);

/* Whether each item has a line to itself, below the label. */
bool statement_has_lines(const Document *document, const Statement *statement);
/* Whether the item is a row in the body of a table. */
bool statement_item_is_row(const Document *document, const Statement *statement, size_t item);
/* Whether an earlier edit of this rendering has added the same kind of thing to the statement. */
bool addition_follows_another(Rendering *rendering, const Edit *edit);

#endif
