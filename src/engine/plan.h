#ifndef ADRFIX_ENGINE_PLAN_H
#define ADRFIX_ENGINE_PLAN_H

/* Checks the records, applies the fixes in memory, and checks again, until nothing changes. */
#include "engine/transaction.h"

/* The check, in diagnose.c, runs the rules on a snapshot. It changes nothing and plans nothing. */

/* `refusals` has one for each file, or is NULL. */
Check diagnose_start(const Project *project, Arena *arena, const Snapshot *snapshot,
                     const Refusal *refusals);
/* Adds the diagnostics of one stage's rules, with the level and safety that the settings give. */
void diagnose_stage(const Project *project, Check *check, Stage stage);
/* All stages. See check_heeds. */
Check diagnose(const Project *project, Arena *arena, const Snapshot *snapshot, const bool *heeded);
/* Those that are a reason to adopt the records' style, where nobody has chosen the settings. */
HeldWords diagnose_held_words(const Project *project, const Check *check);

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
} Plan;

/* If a script holds words that any fix would replace, wanted or not, the project first adopts its
 * records' style. */
void plan_make(Project *project, Plan *plan);
void plan_free(Plan *plan);

/* What is to be mended after a command's own steps. */
typedef struct {
    Transaction *transaction;
    const bool *heeded;
    /* Sets the scope and the safety of one stage's diagnostics. */
    void (*sift)(const void *context, DiagnosticList diagnostics);
    const void *context;
} FollowUp;

/* Makes those fixes in the transaction, and returns the diagnostics that remain. */
DiagnosticList plan_follow_up(FollowUp follow_up);

/* The same number for files whose changes must be made together. */
FileId plan_group(Plan *plan, FileId file);

#endif
