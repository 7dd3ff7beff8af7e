/* The commands and options. These two tables feed the parser, --help, the man page and the shell
 * completions, so they cannot drift apart. */
#ifndef ADRFIX_CLI_INTERFACE_H
#define ADRFIX_CLI_INTERFACE_H

#include <stdio.h>

#include "commands/commands.h"

typedef enum {
    COMMAND_CHECK, /* the one without a name */
    COMMAND_INIT,
    COMMAND_RULES,
    COMMAND_EXPLAIN,
    COMMAND_LIST,
    COMMAND_SHOW,
    COMMAND_FOR,
    COMMAND_GRAPH,
    COMMAND_REVIEW,
    COMMAND_NEW,
    COMMAND_STATUS,
    COMMAND_SUPERSEDE,
    COMMAND_RENUMBER,
    COMMAND_RENAME,
    COMMAND_SERVER,
    COMMAND_COUNT,
} Command;

typedef enum {
    OPTION_DRY_RUN,
    OPTION_WRITE,
    OPTION_MIGRATE,
    OPTION_KEEP_BODY,
    OPTION_IGNORE_READERS,
    OPTION_UNSAFE_FIXES,
    OPTION_PROFILE,
    OPTION_SELECT,
    OPTION_IGNORE,
    OPTION_CHANGED,
    OPTION_BASE,
    OPTION_UPDATE_BASELINE,
    OPTION_NO_BASELINE,
    OPTION_MAX_WARNINGS,
    OPTION_STATISTICS,
    OPTION_STDIN_FILENAME,
    OPTION_FORMAT,
    OPTION_DOMAIN,
    OPTION_STATUS,
    OPTION_IN_FORCE,
    OPTION_DOMAINS,
    OPTION_SUPERSEDES,
    OPTION_SLUG,
    OPTION_STDIO,
    OPTION_CLIENT_PROCESS,
    OPTION_CONFIG,
    OPTION_DIRECTORY,
    OPTION_COLOR,
    OPTION_QUIET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} Option;

/* What a shell should offer for a value. */
typedef enum {
    TAKES_NOTHING,
    TAKES_TEXT,
    TAKES_CHOICE,
    TAKES_RULES,
    TAKES_FILE,
    TAKES_FOLDER
} Takes;

typedef struct {
    const char *name;
    const char *operands;
    Takes takes;
    const char *formats; /* "a|b|c"; the first is the default */
    const char *help;
    CommandPlanner *planner; /* for one that acts at once */
    size_t fewest_operands;  /* these two only where the operands do not choose the records */
    size_t most_operands;
} CommandSpec;

typedef struct {
    const char *name;
    char letter; /* or NUL */
    Takes takes;
    const char *value;   /* its name in the help */
    const char *choices; /* "a|b|c" */
    unsigned commands;   /* a bit for each that accepts it */
    const char *help;
} OptionSpec;

extern const CommandSpec COMMANDS[COMMAND_COUNT];
extern const OptionSpec OPTIONS[OPTION_COUNT];

/* Such as "-C, --directory DIR". */
Str option_synopsis(Arena *arena, const OptionSpec *option);
void help_print(FILE *stream);

#endif
