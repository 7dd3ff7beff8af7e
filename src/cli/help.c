#include "cli/help.h"

#include "cli/interface.h"

enum { COMMAND_WIDTH = sizeof "renumber [FILE [NUMBER]] " };

void help_print(FILE *stream) {
    fputs("Examples:\n"
          "  adrfix                       list what is wrong with the decision records\n"
          "  adrfix --dry-run             show the repair as a diff\n"
          "  adrfix --write               make the repair\n"
          "  adrfix --migrate --write     also move legacy metadata into frontmatter\n"
          "  adrfix --changed             check only what a branch has changed\n"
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
