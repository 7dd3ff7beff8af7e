#ifndef ADRFIX_ENGINE_OFFERS_H
#define ADRFIX_ENGINE_OFFERS_H

/* Fixes as text edits, for programs that make them themselves. */
#include "engine/plan.h"
#include "engine/result.h"

/* What one fix alone does to the files as they are. Empty if there is none, or it fails its check.
 */
PatchList offers_patches(const Project *project, const Diagnostic *diagnostic);

/* Gives the project's findings their offers, so that the safe ones add up to the plan. */
void offers_add(const Project *project, Plan *plan, FindingList findings);

#endif
