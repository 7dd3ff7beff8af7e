#ifndef ADRFIX_ENGINE_PLAN_H
#define ADRFIX_ENGINE_PLAN_H

/* Checks the records, applies the fixes in memory, and checks again, until nothing changes. */
#include "engine/project.h"
#include "rules/check.h"

/* What the plan makes of one file. */
typedef struct {
    SpliceList splices; /* into the file as it is */
    FileId partner;     /* joins the files that share fixes; see plan_group */
    bool has_fix;
    bool has_later_fix; /* one that the file as it is does not call for, or that had to wait */
} Version;

typedef struct {
    Arena arena; /* holds all of this */
    DiagnosticList as_is;
    DiagnosticList remaining; /* in the records as the plan leaves them */
    MigrationTally tally;
    const Record **records;
    Version *versions;
    Refusal *refusals;
    VEC(FileId) changed;
    VEC(FileId) relied_on;
    VEC(Rewording) rewordings; /* that any fix would make, wanted or not */
    size_t fixes;
} Plan;

void plan_make(const Project *project, Plan *plan);
void plan_free(Plan *plan);
/* Whether one fix, made alone, passes the checks of a plan. `graph` is of the records as they are.
 */
bool plan_admits(const Project *project, const Graph *graph, const Diagnostic *fix);

/* The same number for files whose changes must be made together. */
FileId plan_group(Plan *plan, FileId file);

#endif
