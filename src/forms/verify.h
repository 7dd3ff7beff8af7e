/* Checks an edited document against what the edits meant. For the body it knows nothing of how
 * the splices were planned: it reads both texts, and compares statements and lines. */
#ifndef ADRFIX_FORMS_VERIFY_H
#define ADRFIX_FORMS_VERIFY_H

#include "forms/edit.h"

typedef enum {
    VERDICT_AS_MEANT,
    VERDICT_BODY_DIFFERS, /* Markdown's blocks depend on their neighbours, so this can happen */
    VERDICT_PAST_A_LIMIT,
    VERDICT_WRONG,
} Verdict;

Verdict edit_verify(Arena *scratch, const Document *before, EditList edits, const Document *after);

#endif
