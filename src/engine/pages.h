#ifndef ADRFIX_ENGINE_PAGES_H
#define ADRFIX_ENGINE_PAGES_H

/* Finds and reads the pages (record/page.h) that a run has to check. */
#include "engine/project.h"

/* Adds them to the file store, and after the project's records. */
void pages_read(Project *project);
/* Whether the file at `path`, from the root, is not this project's to check or edit. */
bool pages_exclude(const Project *project, Arena *scratch, Str path);

#endif
