#ifndef ADRFIX_ENGINE_PAGES_H
#define ADRFIX_ENGINE_PAGES_H

/* Finds and reads the pages (record/page.h) that a run has to check. */
#include "engine/project.h"

typedef struct PageCandidate PageCandidate;

typedef struct {
    VEC(PageCandidate) candidates;
    StrList documents; /* all that are not in the catalog, if the root was listed */
    bool has_listed;
} PageSearch;

/* It needs only the catalog and changes nothing, so it can run while the records are read. */
void pages_search(const Project *project, Arena *arena, PageSearch *result);
/* Adds them to the file store, and after the project's records. */
void pages_add(Project *project, const PageSearch *found);

#endif
