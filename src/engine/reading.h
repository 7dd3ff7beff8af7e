#ifndef ADRFIX_ENGINE_READING_H
#define ADRFIX_ENGINE_READING_H

/* Fills a project's file store: the records, then the pages (record/page.h), then plain files. */
#include "engine/project.h"

/* The records and the pages, on every core. */
bool reading_run(Project *project, Error *error);
/* Any other text file that was asked for and may cite a record, if a rule looks at those. */
void reading_add_plain_files(Project *project);

#endif
