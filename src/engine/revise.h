#ifndef ADRFIX_ENGINE_REVISE_H
#define ADRFIX_ENGINE_REVISE_H

/* Makes edits to one record in memory, reads the result, and checks it. */
#include "engine/project.h"
#include "rules/check.h"

typedef struct {
    Refusal refusal; /* if there is one, the rest means nothing */
    const Record *record;
    SpliceList splices;
} Revision;

/* The record is in `arena`, and the splices in `scratch`. Different records may be revised at once.
 */
Revision revise(const Project *project, Arena *arena, Arena *scratch, const Record *old,
                EditList edits);

#endif
