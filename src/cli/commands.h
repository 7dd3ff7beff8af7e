/* What each command does. */
#ifndef ADRFIX_CLI_COMMANDS_H
#define ADRFIX_CLI_COMMANDS_H

#include "cli/arguments.h"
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
    int64_t progress_due; /* see clock_milliseconds */
    bool shows_progress;
    Str input; /* what has been read of standard input, until it is printed */
} Invocation;

/* With EXIT_TROUBLE, the invocation's error says why, or else the run's. */
ExitStatus command_check(Invocation *invocation);
ExitStatus command_init(Invocation *invocation);
ExitStatus command_rules(Invocation *invocation);
ExitStatus command_explain(Invocation *invocation);
ExitStatus command_list(Invocation *invocation);
ExitStatus command_show_record(Invocation *invocation);
ExitStatus command_for(Invocation *invocation);
ExitStatus command_graph(Invocation *invocation);
ExitStatus command_review(Invocation *invocation);
ExitStatus command_server(Invocation *invocation);
ExitStatus command_act(Invocation *invocation);

/* For --stdin-filename. */

/* Reads standard input, and makes it the run's one buffer and PATH. */
bool stdin_take(Invocation *invocation);
/* For --write: prints the mended text, which leaves stderr for the report. */
bool stdin_print_mended(Invocation *invocation);
/* For --write, after a failure: prints the text as it came. A filter that gave nothing would blank
 * the buffer of an editor that ignores the exit status. */
void stdin_give_back(const Invocation *invocation, int argc, char **argv);

#define ERASE_LINE "\r\x1B[K"
/* Call it before printing anything else. */
void progress_erase(Invocation *invocation);
/* Prints each on a line of its own. */
void print_lines(Output out, StrList lines);

static inline bool has_option(const Invocation *invocation, Option option) {
    return invocation->arguments.values[option] != NULL;
}
static inline bool has_format(const Invocation *invocation, const char *format) {
    return str_is(invocation->arguments.format, format);
}

#endif
