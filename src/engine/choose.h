#ifndef ADRFIX_ENGINE_CHOOSE_H
#define ADRFIX_ENGINE_CHOOSE_H

/* Which fixes one pass of the plan makes. */
#include "engine/project.h"

/* Those in scope that are allowed, less those that touch what an earlier one has claimed. */
DiagnosticList choose_fixes(Arena *arena, DiagnosticList diagnostics, const Project *project);

#endif
