#ifndef ADRFIX_ENGINE_PLAN_H
#define ADRFIX_ENGINE_PLAN_H

/* Checks the records, applies the fixes in memory, and checks again, until nothing changes. */
#include "engine/diagnose.h"
#include "engine/transaction.h"

/* How the fixes in one file bear on others. */
typedef struct {
    FileId partner; /* joins the files that share fixes; see plan_group */
    bool has_fix;
    bool has_later_fix; /* one that the file as it is does not call for, or that had to wait */
} FixedFile;

typedef struct {
    Arena arena; /* holds all of this */
    DiagnosticList as_is;
    DiagnosticList remaining; /* in the records as the plan leaves them */
    MigrationTally tally;
    Transaction transaction;
    FixedFile *files;
    Refusal *refusals;
    VEC(FileId) changed;
    VEC(FileId) relied_on;
    HeldWords held; /* the first that any fix would replace, wanted or not */
} Plan;

void plan_make(const Project *project, Plan *plan);
void plan_free(Plan *plan);

/* The same number for files whose changes must be made together. */
FileId plan_group(Plan *plan, FileId file);

#endif
