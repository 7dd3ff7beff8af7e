/* Finds the metadata in a record's body: labelled lines and tables above the first section, and
 * sections named by a label. */
#ifndef ADRFIX_DOCUMENT_BODY_H
#define ADRFIX_DOCUMENT_BODY_H

#include "document/document.h"

/* Where the last line that may hold metadata has been passed; no parse is needed. */
size_t body_head_end(const Document *document, const Labels *labels);
/* Appends to the document's field list, which is in `scratch`, and sets its `head_end`. */
void body_read(Arena *arena, Arena *scratch, Document *document, const Labels *labels);

#endif
