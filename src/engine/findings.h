#ifndef ADRFIX_ENGINE_FINDINGS_H
#define ADRFIX_ENGINE_FINDINGS_H

/* Turns a plan's diagnostics into findings, with places in the files as they are on disk. */
#include "engine/plan.h"
#include "engine/result.h"

/* Adds one project's to `result`, as `result->written` says. */
void findings_add(Result *result, const Project *project, const Plan *plan);

#endif
