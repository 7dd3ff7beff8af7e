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
    bool named[RULE_COUNT] = {false};
    if (!rules_mark(invocation->arguments.operands.items[0], named, &invocation->error))
        return EXIT_TROUBLE;
    for (size_t i = 0, shown = 0; i < RULE_COUNT; i++) {
        if (!named[i])
            continue;
        fputs(shown++ ? "\n" : "", invocation->out.stream);
        rules_explain(invocation->out, RULES[i]);
    }
    return EXIT_CLEAN;
}
