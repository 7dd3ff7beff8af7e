#ifndef ADRFIX_ENGINE_BASELINE_UPDATE_H
#define ADRFIX_ENGINE_BASELINE_UPDATE_H

/* What `--update-baseline` and `init` share. */
#include "engine/plan.h"

/* Adds to `entries` the findings that the plan has set aside, unless they are there already. */
void baseline_add_set_aside(const Project *project, const Plan *plan, SignatureList *entries);

#endif
