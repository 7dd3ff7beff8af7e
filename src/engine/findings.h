#ifndef ADRFIX_ENGINE_FINDINGS_H
#define ADRFIX_ENGINE_FINDINGS_H

/* Turns a plan's diagnostics into findings, with places in the files as they are on disk. */
#include "engine/plan.h"
#include "engine/result.h"

/* Adds one project's to `result`, as `result->written` says. */
void findings_add(Result *result, const Project *project, const Plan *plan);

/* Fixes as text edits, for programs that make them themselves. These two are in patches.c. */

/* What one fix alone does to the files as they are. Empty if there is none, or it fails its check.
 */
PatchList patches_of_fix(const Project *project, const Diagnostic *diagnostic);
/* Gives the project's findings their patches, so that the safe ones add up to the plan. */
void findings_add_patches(const Project *project, Plan *plan, FindingList findings);

#endif
