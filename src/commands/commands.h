/* The commands that act at once: each makes one change that the user asks for, in one root. */
#ifndef ADRFIX_COMMANDS_COMMANDS_H
#define ADRFIX_COMMANDS_COMMANDS_H

#include <adrfix/adrfix.h>

#include "patch/change.h"
#include "style/profile.h"

typedef struct {
    StrList operands;
    StrList superseded; /* --supersedes */
    Str slug;           /* unset without --slug */
    bool is_dry_run;
} CommandInput;

typedef struct {
    FileChangeList changes;  /* with paths from the root */
    StrList results;         /* lines for stdout, such as the path of a new file */
    StrList leftovers;       /* `FILE:LINE: ...`, for each place that a person must look at */
    SuggestionList settings; /* that `init` writes */
} CommandOutput;

typedef struct CommandRun CommandRun;

/* Fills in the output; see command.h. */
typedef bool CommandPlanner(CommandRun *command);
CommandPlanner new_command, status_command, supersede_command, renumber_command, rename_command,
    baseline_command, init_command;

/* Plans, and writes unless it is a dry run. After a failure, the run's error says why. */
bool command_perform(adrfix *run, CommandPlanner *planner, CommandInput input,
                     CommandOutput *output);

#endif
