#ifndef ADRFIX_ENGINE_READING_H
#define ADRFIX_ENGINE_READING_H

/* Reads a project's records and pages, on every core. */
#include "engine/project.h"

bool reading_run(Project *project, Error *error);

#endif
