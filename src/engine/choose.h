#ifndef ADRFIX_ENGINE_CHOOSE_H
#define ADRFIX_ENGINE_CHOOSE_H

/* Which fixes one pass of the plan makes. */
#include "rules/diagnostic.h"

/* Those in scope that are allowed, less those that touch what an earlier one has claimed. */
DiagnosticList choose_fixes(Arena *arena, DiagnosticList diagnostics, size_t file_count,
                            bool unsafe_too);

#endif
