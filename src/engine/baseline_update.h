#ifndef ADRFIX_ENGINE_BASELINE_UPDATE_H
#define ADRFIX_ENGINE_BASELINE_UPDATE_H

/* The ways in which the baseline changes. */
#include "engine/plan.h"

/* Adds to `entries` the findings that the plan has set aside, unless they are there already. */
void baseline_add_set_aside(const Project *project, const Plan *plan, SignatureList *entries);

/* If `changes` rename a file, adds the change that keeps the baseline in step with them, in place
 * of any other to that file. */
bool baseline_follow(const Workspace *workspace, FileChangeList *changes, Error *error);

#endif
