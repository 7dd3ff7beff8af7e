#ifndef ADRFIX_ENGINE_DIAGNOSE_H
#define ADRFIX_ENGINE_DIAGNOSE_H

/* The check: runs the rules on a snapshot. It changes nothing and plans nothing. */
#include "engine/project.h"
#include "rules/check.h"

/* In the order in which they run. */
static const Stage STAGES[] = {STAGE_SYNTAX, STAGE_NAMES, STAGE_MIGRATION, STAGE_REPAIR,
                               STAGE_REPORT};

/* `refusals` has one for each file. */
Check diagnose_start(const Project *project, Arena *arena, const Snapshot *snapshot,
                     const Refusal *refusals);
/* Lets the rules pass over records whose diagnostics would be out of scope. A plan needs those too.
 */
void diagnose_narrow(Check *check);
/* Adds the diagnostics of one stage's rules, with the level and safety that the settings give. */
void diagnose_stage(const Project *project, Check *check, Stage stage);

/* Words that a fix would replace, and a script that may depend on them. */
typedef struct {
    const Reader *reader; /* NULL if there are none */
    Str words;
} HeldWords;

/* Those that are a reason to adopt the records' style, where nobody has chosen the settings. */
HeldWords diagnose_held_words(const Project *project, const Check *check);

#endif
