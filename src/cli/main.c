#include "cli/commands.h"
#include "os/clock.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/stream.h"
#include "report/summary.h"

enum { OUTPUT_BUFFER = 64 * 1024, QUIET_MILLISECONDS = 1000, MILLISECONDS_BETWEEN_UPDATES = 100 };

static Output output_for(FILE *stream, const char *colour) {
    bool terminal = stream_is_terminal(stream);
    bool wanted =
        terminal && !str_of(getenv("NO_COLOR")).len && !str_is(str_of(getenv("TERM")), "dumb");
    bool always = str_is(str_of(colour), "always");
    return (Output){stream, always || (wanted && !str_is(str_of(colour), "never")),
                    always || terminal};
}

static void pass_options(Arena *arena, const Arguments *arguments, adrfix *run) {
    static const struct {
        Option option;
        adrfix_option name;
    } VALUES[] = {{OPTION_DIRECTORY, ADRFIX_DIRECTORY}, {OPTION_CONFIG, ADRFIX_CONFIG},
                  {OPTION_PROFILE, ADRFIX_PROFILE},     {OPTION_SELECT, ADRFIX_SELECT},
                  {OPTION_IGNORE, ADRFIX_IGNORE},       {OPTION_BASE, ADRFIX_BASE}};
    static const struct {
        Option option;
        adrfix_flag name;
    } FLAGS[] = {{OPTION_MIGRATE, ADRFIX_MIGRATE},
                 {OPTION_KEEP_BODY, ADRFIX_KEEP_BODY},
                 {OPTION_IGNORE_READERS, ADRFIX_IGNORE_READERS},
                 {OPTION_UNSAFE_FIXES, ADRFIX_UNSAFE_FIXES},
                 {OPTION_CHANGED, ADRFIX_CHANGED},
                 {OPTION_NO_BASELINE, ADRFIX_NO_BASELINE}};
    EACH (const GivenOption, given, arguments->given)
        for (size_t i = 0; i < COUNT_OF(VALUES); i++)
            if (VALUES[i].option == given->option)
                adrfix_set(run, VALUES[i].name, given->value);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (arguments->values[FLAGS[i].option])
            adrfix_enable(run, FLAGS[i].name);
    EACH (const Str, path, arguments->operands)
        if (!COMMANDS[arguments->command].most_operands &&
            !arguments->values[OPTION_STDIN_FILENAME])
            adrfix_set(run, ADRFIX_PATH, str_c(arena, *path));
}

static void print_progress(void *context, const char *activity, size_t done, size_t total) {
    Invocation *invocation = context;
    if (clock_milliseconds() < invocation->progress_due)
        return;
    invocation->progress_due = clock_milliseconds() + MILLISECONDS_BETWEEN_UPDATES;
    invocation->shows_progress = true;
    fprintf(stderr, ERASE_LINE "%s %zu of %zu records", activity, done, total);
    fflush(stderr);
}

static void print_notice(void *context, Str notice) {
    Invocation *invocation = context;
    progress_erase(invocation);
    summary_notice(invocation->err, notice);
    fflush(invocation->err.stream);
}

static ExitStatus dispatch(Invocation *invocation) {
    static ExitStatus (*const RUN[COMMAND_COUNT])(Invocation *) = {
        [COMMAND_CHECK] = command_check,      [COMMAND_INIT] = command_init,
        [COMMAND_RULES] = command_rules,      [COMMAND_EXPLAIN] = command_explain,
        [COMMAND_LIST] = command_list,        [COMMAND_GRAPH] = command_graph,
        [COMMAND_SHOW] = command_show_record, [COMMAND_FOR] = command_for,
        [COMMAND_REVIEW] = command_review,    [COMMAND_SERVER] = command_server};
    if (has_option(invocation, OPTION_HELP)) {
        help_print(stdout);
        return EXIT_CLEAN;
    }
    if (has_option(invocation, OPTION_VERSION)) {
        printf("adrfix %s\n", adrfix_version());
        return EXIT_CLEAN;
    }
    pass_options(&invocation->arena, &invocation->arguments, invocation->run);
    Listener listener = {print_notice, invocation};
    invocation->progress_due = clock_milliseconds() + QUIET_MILLISECONDS;
    if (stream_is_terminal(stderr) && !has_option(invocation, OPTION_QUIET))
        listener.progress = (Progress){print_progress, invocation};
    run_listen(invocation->run, listener);
    Command command = invocation->arguments.command;
    return COMMANDS[command].planner ? command_act(invocation) : RUN[command](invocation);
}

int main(int argc, char **argv) {
    static char buffers[2][OUTPUT_BUFFER];
    setvbuf(stdout, buffers[0], _IOFBF, OUTPUT_BUFFER);
    setvbuf(stderr, buffers[1], _IOFBF, OUTPUT_BUFFER);
    signals_survive_size_limit();

    adrfix *run = adrfix_new();
    Invocation invocation = {.run = run};
    argv = process_start(&invocation.arena, &argc, argv);
    bool understood =
        arguments_parse(&invocation.arena, argc, argv, &invocation.arguments, &invocation.error);
    invocation.out = output_for(stdout, invocation.arguments.values[OPTION_COLOR]);
    invocation.err = output_for(stderr, invocation.arguments.values[OPTION_COLOR]);
    ExitStatus status = understood ? dispatch(&invocation) : EXIT_TROUBLE;
    progress_erase(&invocation);
    if (status == EXIT_TROUBLE)
        stdin_give_back(&invocation, argc, argv);
    /* Exit 2 promises that nothing changed, which after a write is no longer so. */
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_TROUBLE &&
        !run_result(run)->written) {
        error_set(&invocation.error, ERROR_FILE, "cannot write to standard output");
        status = EXIT_TROUBLE;
    }
    if (status == EXIT_TROUBLE) {
        output_text(invocation.err, PAINT_RED, STR("adrfix: "));
        output_text(invocation.err, PAINT_NONE,
                    invocation.error.code ? invocation.error.message : str_of(adrfix_error(run)));
        fputc('\n', stderr);
    }
    adrfix_free(run);
    error_free(&invocation.error);
    arena_free(&invocation.arena);
    return (int)status;
}
