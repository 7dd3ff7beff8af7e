#include "cli/interface.h"

#include "config/settings.h"

const CommandSpec COMMANDS[COMMAND_COUNT] = {
    [COMMAND_CHECK] = {"", "[PATH]...", TAKES_FILE, "text|json|sarif|github|markdown",
                       "list the findings; write nothing"},
    [COMMAND_INIT] = {"init", "", TAKES_NOTHING, "text", "find the records and write " CONFIG_NAME},
    [COMMAND_RULES] = {"rules", "", TAKES_NOTHING, "text|json|markdown", "list the rules"},
    [COMMAND_EXPLAIN] = {"explain", "RULE", TAKES_RULES, "text",
                         "say what a rule finds, why, and how it is fixed"},
    [COMMAND_LIST] = {"list", "[PATH]...", TAKES_FILE, "text|json|markdown",
                      "print ID, status, date, domain and title"},
    [COMMAND_SHOW] = {"show", "ID", TAKES_TEXT, "text|json",
                      "say what was decided, what holds now, who cites it", NULL, 1, 1},
    [COMMAND_FOR] = {"for", "PATH...", TAKES_FILE, "text|json",
                     "list the decisions in force for files or folders", NULL, 1, SIZE_MAX},
    [COMMAND_GRAPH] = {"graph", "[PATH]...", TAKES_FILE, "mermaid|dot|json", "print the relations"},
    [COMMAND_REVIEW] = {"review", "", TAKES_NOTHING, "markdown|json",
                        "match the changes of a branch to the decisions"},
    [COMMAND_NEW] = {"new", "TITLE", TAKES_TEXT, "text", "start a record, and print its path",
                     new_command, 1, 1},
    [COMMAND_STATUS] = {"status", "ID STATUS", TAKES_TEXT, "text",
                        "set a status, in the record and in the index", status_command, 2, 2},
    [COMMAND_SUPERSEDE] = {"supersede", "OLD NEW", TAKES_TEXT, "text",
                           "retire a record, and link it with its successor", supersede_command, 2,
                           2},
    [COMMAND_RENUMBER] = {"renumber", "[FILE [NUMBER]]", TAKES_FILE, "text",
                          "change a number, or settle every duplicate", renumber_command, 0, 2},
    [COMMAND_RENAME] = {"rename", "ID [TITLE]", TAKES_FILE, "text",
                        "change a title, or mend a file's name", rename_command, 1, 2},
    [COMMAND_SERVER] = {"server", "", TAKES_NOTHING, "text",
                        "speak the Language Server Protocol on stdio"},
};

#define ONLY(command) (1U << COMMAND_##command)
#define FINDING (ONLY(CHECK) | ONLY(REVIEW))
#define READING (FINDING | ONLY(LIST) | ONLY(GRAPH))
#define ASKING (ONLY(SHOW) | ONLY(FOR))
#define STATING (ONLY(NEW) | ONLY(STATUS) | ONLY(SUPERSEDE))
#define ACTING (STATING | ONLY(RENUMBER) | ONLY(RENAME))
#define ANY (~0U)

const OptionSpec OPTIONS[OPTION_COUNT] = {
    [OPTION_DRY_RUN] = {"dry-run", .commands = ONLY(CHECK) | ACTING,
                        .help = "print the changes as a unified diff; write nothing"},
    [OPTION_WRITE] = {"write", .commands = ONLY(CHECK),
                      .help = "repair in place, all files or none"},
    [OPTION_MIGRATE] = {"migrate", .commands = FINDING,
                        .help = "also move body metadata and legacy DACI fields"},
    [OPTION_KEEP_BODY] = {"keep-body", .commands = FINDING,
                          .help = "with --migrate, copy the fields and leave the body"},
    [OPTION_IGNORE_READERS] = {"ignore-readers", .commands = FINDING,
                               .help = "with --migrate, go on despite tools, sites, scripts"},
    [OPTION_UNSAFE_FIXES] = {"unsafe-fixes", .commands = FINDING,
                             .help = "also apply fixes that change what a record says"},
    [OPTION_PROFILE] = {"profile", 0, TAKES_CHOICE, "NAME", "madr|forward|blueprint",
                        READING | ASKING | STATING | ONLY(INIT) | ONLY(SERVER),
                        "madr, forward or blueprint; detected by default"},
    [OPTION_SELECT] = {"select", 0, TAKES_RULES, "RULES", NULL, FINDING | ONLY(SERVER),
                       "run only these comma-separated rules"},
    [OPTION_IGNORE] = {"ignore", 0, TAKES_RULES, "RULES", NULL, FINDING | ONLY(SERVER),
                       "skip these comma-separated rules"},
    [OPTION_CHANGED] = {"changed", .commands = READING,
                        .help = "only the records changed since the merge base"},
    [OPTION_BASE] = {"base", 0, TAKES_TEXT, "REF", NULL, READING | ONLY(NEW) | ONLY(RENUMBER),
                     "compare with REF, not main; in a check, implies --changed"},
    [OPTION_UPDATE_BASELINE] = {"update-baseline", .commands = ONLY(CHECK),
                                .help = "set the findings aside, in .adrfix-baseline.json"},
    [OPTION_NO_BASELINE] = {"no-baseline", .commands = FINDING | ONLY(SERVER),
                            .help = "show and fix the findings in the baseline too"},
    [OPTION_MAX_WARNINGS] = {"max-warnings", 0, TAKES_TEXT, "N", NULL, ONLY(CHECK),
                             "fail if more than N warnings remain"},
    [OPTION_STATISTICS] = {"statistics", .commands = ONLY(CHECK),
                           .help = "print a count for each rule, in place of the findings"},
    [OPTION_STDIN_FILENAME] = {"stdin-filename", 0, TAKES_FILE, "F", NULL, ONLY(CHECK),
                               "check stdin as the file F; --write prints it mended"},
    [OPTION_FORMAT] = {"format", 0, TAKES_CHOICE, "FORMAT",
                       "text|json|sarif|github|markdown|mermaid|dot", ANY,
                       "how to print; each command has its own formats"},
    [OPTION_DOMAIN] = {"domain", 0, TAKES_TEXT, "NAME", NULL, ONLY(LIST),
                       "list only the records of this domain"},
    [OPTION_STATUS] = {"status", 0, TAKES_CHOICE, "STATUS",
                       "proposed|accepted|rejected|deprecated|superseded", ONLY(LIST),
                       "list only the records with this status; repeat for more"},
    [OPTION_IN_FORCE] = {"in-force", .commands = ONLY(LIST),
                         .help = "list only accepted records that nothing supersedes"},
    [OPTION_DOMAINS] = {"domains", .commands = ONLY(LIST),
                        .help = "list how many records each domain has"},
    [OPTION_SUPERSEDES] = {"supersedes", 0, TAKES_TEXT, "ID", NULL, ONLY(NEW),
                           "with new, name a record that it is to replace"},
    [OPTION_SLUG] = {"slug", 0, TAKES_TEXT, "WORDS", NULL, ONLY(NEW),
                     "with new, name the file by these and not by the title"},
    [OPTION_STDIO] = {"stdio", .commands = ONLY(SERVER),
                      .help = "with server: editors pass this and the next; no effect"},
    [OPTION_CLIENT_PROCESS] = {"clientProcessId", 0, TAKES_TEXT, "N", NULL, ONLY(SERVER),
                               "with server: it ends when its input does"},
    [OPTION_CONFIG] = {"config", 0, TAKES_FILE, "FILE", NULL,
                       READING | ASKING | ACTING | ONLY(SERVER), "read the settings from FILE"},
    [OPTION_DIRECTORY] = {"directory", 'C', TAKES_FOLDER, "DIR", NULL, ANY,
                          "run as if started in DIR"},
    [OPTION_COLOR] = {"color", 0, TAKES_CHOICE, "WHEN", "auto|always|never", ANY,
                      "auto, always or never; auto honours NO_COLOR"},
    [OPTION_QUIET] = {"quiet", 'q', .commands = ANY, .help = "print no summary and no progress"},
    [OPTION_HELP] = {"help", 'h', .commands = ANY, .help = "print the help"},
    [OPTION_VERSION] = {"version", 'V', .commands = ANY, .help = "print the version"},
};

Str option_synopsis(Arena *arena, const OptionSpec *option) {
    const char letter[] = {'-', option->letter, ',', ' ', '\0'};
    return str_format(arena, "%s--%s%s%s", option->letter ? letter : "", option->name,
                      option->value ? " " : "", option->value ? option->value : "");
}

enum { COMMAND_WIDTH = sizeof "renumber [FILE [NUMBER]] " };

void help_print(FILE *stream) {
    fputs("Examples:\n"
          "  adrfix                       list what is wrong with the decision records\n"
          "  adrfix --dry-run             show the repair as a diff\n"
          "  adrfix --write               make the repair\n"
          "  adrfix --migrate --write     also move legacy metadata into frontmatter\n"
          "  adrfix for src/app.js        list the decisions that govern a file\n"
          "  adrfix new \"Use Kafka\"       start the next record\n"
          "\n"
          "adrfix repairs and migrates Architecture Decision Records. It changes the\n"
          "fewest bytes, loses nothing and guesses nothing.\n"
          "\n"
          "Usage: adrfix [COMMAND] [OPTION]... [PATH]...\n"
          "\n"
          "Commands (a folder with such a name is ./list):\n",
          stream);
    Arena arena = {0};
    EACH_IN (const CommandSpec, command, COMMANDS) {
        Str synopsis = str_format(&arena, "%s %s", *command->name ? command->name : "(none)",
                                  command->operands);
        fprintf(stream, "  %-*s%s\n", COMMAND_WIDTH, str_c(&arena, synopsis), command->help);
        if (strchr(command->formats, '|'))
            fprintf(stream, "  %-*s  --format %s\n", COMMAND_WIDTH, "", command->formats);
    }
    fputs("\nOptions:\n", stream);
    EACH_IN (const OptionSpec, option, OPTIONS)
        fprintf(stream, "  %-21s%s\n", str_c(&arena, option_synopsis(&arena, option)),
                option->help);
    fputs("\nExit status: 0 if no error remains and, with --dry-run, the diff is empty;\n"
          "1 otherwise; 2 if adrfix could not do its job, in which case nothing changed.\n",
          stream);
    arena_free(&arena);
}
