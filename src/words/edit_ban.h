/* Whether a text says of itself, in any language, that it is generated or not to be edited. Talk of
 * generated code, and "do not edit an accepted ADR", are about something else. */
#ifndef ADRFIX_WORDS_EDIT_BAN_H
#define ADRFIX_WORDS_EDIT_BAN_H

#include "base/str.h"

typedef enum {
    BAN_NONE,
    BAN_ON_PART, /* such as a table of contents */
    BAN_ON_FILE,
} EditBan;

EditBan edit_ban_in(Str text, bool is_markdown);

#endif
