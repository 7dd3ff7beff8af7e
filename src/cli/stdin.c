/* --stdin-filename: standard input stands in for one file. */
#include "base/buf.h"
#include "base/path.h"
#include "cli/commands.h"
#include "os/file.h"
#include "os/stream.h"

/* Above a record's limit, so that a record past that gets its finding and is printed whole. */
enum { LARGEST_INPUT = 64 * 1024 * 1024, BLOCK = 64 * 1024 };

static bool check_arguments(Invocation *invocation, Str name) {
    static const Option EXCLUDED[] = {OPTION_CHANGED, OPTION_BASE, OPTION_UPDATE_BASELINE};
    EACH_IN (const Option, option, EXCLUDED)
        if (has_option(invocation, *option))
            return error_set(&invocation->error, ERROR_USAGE,
                             "--stdin-filename does not go with --%s", OPTIONS[*option].name);
    StrList operands = invocation->arguments.operands;
    /* Editors' plugins add the `-` that other tools need. */
    if (operands.count > 1 || (operands.count && !str_is(operands.items[0], "-")))
        return error_set(&invocation->error, ERROR_USAGE,
                         "--stdin-filename names the one file to check; give no PATH");
    Str path = {0};
    EACH (const GivenOption, given, invocation->arguments.given)
        if (given->option == OPTION_DIRECTORY)
            path = path_join(&invocation->arena, path, str_of(given->value));
    return (str_last(name) != '/' &&
            !file_is_folder(path_or_dot(path_join(&invocation->arena, path, name)))) ||
           error_set(&invocation->error, ERROR_USAGE,
                     "--stdin-filename needs a file's path, and %.*s is a folder's", FMT(name));
}

static bool read_input(Buf *text, Error *error) {
    char block[BLOCK];
    for (size_t got; text->len <= LARGEST_INPUT && (got = fread(block, 1, BLOCK, stdin)) > 0;)
        buf_add(text, (Str){block, got});
    if (ferror(stdin))
        return error_from_errno(error, "read", STR("standard input"));
    return text->len <= LARGEST_INPUT ||
           error_set(error, ERROR_FILE, "standard input is larger than the limit of 64 MiB");
}

bool stdin_take(Invocation *invocation) {
    const char *name = invocation->arguments.values[OPTION_STDIN_FILENAME];
    Buf text = {.arena = &invocation->arena};
    bool ok = check_arguments(invocation, str_of(name)) && read_input(&text, &invocation->error);
    invocation->input = buf_str(&text);
    if (ok) {
        adrfix_set(invocation->run, ADRFIX_PATH, name);
        adrfix_set_buffer(invocation->run, name, str_chars(buf_str(&text)), text.len);
    }
    if (has_option(invocation, OPTION_WRITE) || has_option(invocation, OPTION_DRY_RUN))
        run_confine_to_buffers(invocation->run);
    return ok;
}

bool stdin_print_mended(Invocation *invocation) {
    Str mended;
    if (!run_mend_buffer(invocation->run, &mended))
        return false;
    FILE *stream = invocation->out.stream;
    invocation->out = invocation->err;
    invocation->input = (Str){0};
    return (fwrite(str_chars(mended), 1, mended.len, stream) == mended.len &&
            fflush(stream) == 0) ||
           error_set(&invocation->error, ERROR_FILE, "cannot write to standard output");
}

/* By the words, since the options may not have been understood. */
static bool names_option(int argc, char **argv, Option option) {
    for (int i = 1; i < argc && !str_is(str_of(argv[i]), "--"); i++) {
        Str word = str_of(argv[i]);
        if (str_starts(word, STR("--")) &&
            str_is(str_slice(word, 2, str_until(word, "=")), OPTIONS[option].name))
            return true;
    }
    return false;
}

void stdin_give_back(const Invocation *invocation, int argc, char **argv) {
    if (!names_option(argc, argv, OPTION_STDIN_FILENAME) || !names_option(argc, argv, OPTION_WRITE))
        return;
    fwrite(str_chars(invocation->input), 1, invocation->input.len, stdout);
    char block[BLOCK];
    while (!stream_is_terminal(stdin) && !feof(stdin) && !ferror(stdin) && !ferror(stdout))
        fwrite(block, 1, fread(block, 1, BLOCK, stdin), stdout);
}
