/* The commands that act at once. */
#include "cli/commands.h"
#include "patch/diff.h"
#include "report/text.h"

static void print_lines(Output out, StrList lines) {
    EACH (const Str, line, lines) {
        output_text(out, PAINT_NONE, *line);
        fputc('\n', out.stream);
    }
    fflush(out.stream);
}

ExitStatus command_act(Invocation *invocation) {
    CommandInput input = {invocation->arguments.operands,
                          .is_dry_run = has_option(invocation, OPTION_DRY_RUN)};
    EACH (const GivenOption, given, invocation->arguments.given)
        if (given->option == OPTION_SUPERSEDES)
            PUSH(&invocation->arena, &input.superseded, str_of(given->value));
    CommandOutput output = {0};
    bool ok = command_perform(invocation->run, COMMANDS[invocation->arguments.command].planner,
                              input, &output);
    progress_line_clear(&invocation->progress);
    if (!ok)
        return EXIT_TROUBLE;
    Str diff = input.is_dry_run ? diff_render_all(&invocation->arena, output.changes) : (Str){0};
    if (input.is_dry_run)
        text_diff(invocation->out, str_c(&invocation->arena, diff));
    else
        print_lines(invocation->out, output.results);
    fflush(invocation->out.stream);
    print_lines(input.is_dry_run ? invocation->err : invocation->out, output.leftovers);
    return output.leftovers.count || diff.len ? EXIT_FINDINGS : EXIT_CLEAN;
}
