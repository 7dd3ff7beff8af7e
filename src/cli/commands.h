/* What each command does. */
#ifndef ADRFIX_CLI_COMMANDS_H
#define ADRFIX_CLI_COMMANDS_H

#include "cli/arguments.h"
#include "cli/progress.h"
#include "engine/run.h"
#include "report/output.h"

typedef enum { EXIT_CLEAN, EXIT_FINDINGS, EXIT_TROUBLE } ExitStatus;

typedef struct {
    Arena arena;
    Error error;
    Arguments arguments;
    adrfix *run; /* with the options set */
    Output out;
    Output err;
    ProgressLine progress;
    Str input; /* what has been read of standard input, until it is printed */
} Invocation;

/* With EXIT_TROUBLE, the invocation's error says why, or else the run's. */
ExitStatus command_check(Invocation *invocation);
ExitStatus command_init(Invocation *invocation);
ExitStatus command_rules(Invocation *invocation);
ExitStatus command_explain(Invocation *invocation);
ExitStatus command_list(Invocation *invocation);
ExitStatus command_graph(Invocation *invocation);
ExitStatus command_review(Invocation *invocation);
ExitStatus command_server(Invocation *invocation);
ExitStatus command_act(Invocation *invocation);

static inline bool has_option(const Invocation *invocation, Option option) {
    return invocation->arguments.values[option] != NULL;
}
static inline bool has_format(const Invocation *invocation, const char *format) {
    return str_is(invocation->arguments.format, format);
}

#endif
