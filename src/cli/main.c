#include <signal.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/help.h"

enum { OUTPUT_BUFFER = 64 * 1024 };

static Output output_for(FILE *stream, const char *colour) {
    bool terminal = isatty(fileno(stream));
    bool wanted =
        terminal && !str_of(getenv("NO_COLOR")).len && !str_is(str_of(getenv("TERM")), "dumb");
    bool always = str_is(str_of(colour), "always");
    return (Output){stream, always || (wanted && !str_is(str_of(colour), "never")),
                    always || terminal};
}

static void pass_options(const Arguments *arguments, adrfix *run) {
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
                 {OPTION_UNSAFE_FIXES, ADRFIX_UNSAFE_FIXES},
                 {OPTION_CHANGED, ADRFIX_CHANGED}};
    EACH (const GivenOption, given, arguments->given)
        for (size_t i = 0; i < COUNT_OF(VALUES); i++)
            if (VALUES[i].option == given->option)
                adrfix_set(run, VALUES[i].name, given->value);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++)
        if (arguments->values[FLAGS[i].option])
            adrfix_enable(run, FLAGS[i].name);
    EACH (const Str, path, arguments->operands)
        adrfix_set(run, ADRFIX_PATH, path->data);
}

static ExitStatus dispatch(Invocation *invocation) {
    static ExitStatus (*const RUN[COMMAND_COUNT])(Invocation *) = {
        [COMMAND_CHECK] = command_check,  [COMMAND_INIT] = command_init,
        [COMMAND_RULES] = command_rules,  [COMMAND_EXPLAIN] = command_explain,
        [COMMAND_LIST] = command_list,    [COMMAND_GRAPH] = command_graph,
        [COMMAND_REVIEW] = command_review};
    if (has_option(invocation, OPTION_HELP)) {
        help_print(stdout);
        return EXIT_CLEAN;
    }
    if (has_option(invocation, OPTION_VERSION)) {
        printf("adrfix %s\n", adrfix_version());
        return EXIT_CLEAN;
    }
    pass_options(&invocation->arguments, invocation->run);
    if (isatty(STDERR_FILENO) && !has_option(invocation, OPTION_QUIET))
        invocation->run->request.progress = progress_line_start(&invocation->progress, stderr);
    return RUN[invocation->arguments.command](invocation);
}

int main(int argc, char **argv) {
    static char buffers[2][OUTPUT_BUFFER];
    setvbuf(stdout, buffers[0], _IOFBF, OUTPUT_BUFFER);
    setvbuf(stderr, buffers[1], _IOFBF, OUTPUT_BUFFER);
    signal(SIGXFSZ, SIG_IGN); /* A file size limit should fail a write, not end the process. */

    adrfix *run = adrfix_new();
    Invocation invocation = {.run = run};
    bool understood = arguments_parse(&run->arena, argc, argv, &invocation.arguments, &run->error);
    invocation.out = output_for(stdout, invocation.arguments.values[OPTION_COLOR]);
    invocation.err = output_for(stderr, invocation.arguments.values[OPTION_COLOR]);
    ExitStatus status = understood ? dispatch(&invocation) : EXIT_TROUBLE;
    progress_line_clear(&invocation.progress);
    /* Exit 2 promises that nothing changed, which after a write is no longer so. */
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_TROUBLE &&
        run->state != SESSION_WRITTEN) {
        error_set(&run->error, ERROR_FILE, "cannot write to standard output");
        status = EXIT_TROUBLE;
    }
    if (status == EXIT_TROUBLE) {
        output_text(invocation.err, PAINT_RED, STR("adrfix: "));
        output_text(invocation.err, PAINT_NONE, run->error.message);
        fputc('\n', stderr);
    }
    adrfix_free(run);
    return (int)status;
}
