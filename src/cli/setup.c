/* The commands that help a team get started: init, rules and explain. */
#include "cli/commands.h"
#include "report/rules.h"

ExitStatus command_init(Invocation *invocation) {
    SuggestionList written;
    Str path;
    bool ok = run_init(invocation->run, &written, &path);
    progress_line_clear(&invocation->progress);
    if (!ok)
        return EXIT_TROUBLE;
    if (has_option(invocation, OPTION_QUIET))
        return EXIT_CLEAN;
    Output out = invocation->out;
    Arena *arena = &invocation->arena;
    output_text(out, PAINT_NONE, str_format(arena, "Wrote %.*s:", FMT(path)));
    EACH (const Suggestion, suggestion, written) {
        fputs("\n  ", out.stream);
        output_text(out, PAINT_BOLD,
                    str_format(arena, "%s: %.*s", suggestion->setting, FMT(suggestion->value)));
        output_text(out, PAINT_DIM, str_format(arena, "  # %.*s", FMT(suggestion->reason)));
    }
    fputs("\nNext: adrfix  # lists the findings\n", out.stream);
    return EXIT_CLEAN;
}

ExitStatus command_rules(Invocation *invocation) {
    if (has_format(invocation, "markdown"))
        rules_markdown(invocation->out);
    else if (has_format(invocation, "json"))
        rules_json(invocation->out);
    else
        rules_list(invocation->out);
    return EXIT_CLEAN;
}

ExitStatus command_explain(Invocation *invocation) {
    size_t index = 0;
    if (!rule_find(invocation->arguments.operands.items[0], &index, &invocation->error))
        return EXIT_TROUBLE;
    rules_explain(invocation->out, RULES[index]);
    return EXIT_CLEAN;
}
