#ifndef ADRFIX_FORMS_VERIFY_BODY_H
#define ADRFIX_FORMS_VERIFY_BODY_H

/* The body's part of edit_verify. */
#include "forms/edit.h"

/* `edits` are those in the body. */
bool body_is_as_meant(Arena *scratch, const Document *before, EditList edits,
                      const Document *after);
/* The same for EDIT_REPLACE_TEXT, which is never made together with other edits of the body. */
bool text_is_as_meant(Arena *scratch, const Document *before, EditList edits,
                      const Document *after);

#endif
