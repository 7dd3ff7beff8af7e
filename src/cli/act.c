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
    const Verb *verb = COMMANDS[invocation->arguments.command].verb;
    Order order = {invocation->arguments.operands,
                   .only_plans = has_option(invocation, OPTION_DRY_RUN)};
    EACH (const GivenOption, given, invocation->arguments.given)
        if (given->option == OPTION_SUPERSEDES)
            PUSH(&invocation->arena, &order.superseded, str_of(given->value));
    Action action = {0};
    bool ok = action_run(invocation->run, verb, &order, &action);
    progress_line_clear(&invocation->progress);
    if (!ok)
        return EXIT_TROUBLE;
    Str diff = order.only_plans ? diff_render_all(&invocation->arena, action.changes) : (Str){0};
    if (order.only_plans)
        text_diff(invocation->out, str_c(&invocation->arena, diff));
    else
        print_lines(invocation->out, action.results);
    fflush(invocation->out.stream);
    print_lines(order.only_plans ? invocation->err : invocation->out, action.leftovers);
    return action.leftovers.count || diff.len ? EXIT_FINDINGS : EXIT_CLEAN;
}
