#include "cli/arguments.h"

#include <getopt.h>

#include "base/buf.h"
#include "base/spelling.h"

/* What getopt_long returns for an operand, and for the first of OPTIONS. */
enum { OPERAND = 1, FIRST_OPTION = 256, REPEATED_PATHS = 3 };

static Str long_name(Arena *arena, Option option) {
    return str_format(arena, "--%s", OPTIONS[option].name);
}

static bool changes_records(Option option) {
    return option == OPTION_WRITE || option == OPTION_MIGRATE || option == OPTION_UNSAFE_FIXES;
}

/* Empty if no option is likely to be meant. */
static Str suggestion_for(Arena *arena, Str wrong) {
    static const struct {
        const char *names;
        Option option;
    } IN_OTHER_TOOLS[] = {{"--diff|--preview|--no-write", OPTION_DRY_RUN},
                          {"--fix|--in-place", OPTION_WRITE}};
    for (size_t i = 0; i < COUNT_OF(IN_OTHER_TOOLS); i++)
        if (str_among(wrong, IN_OTHER_TOOLS[i].names))
            return long_name(arena, IN_OTHER_TOOLS[i].option);
    StrList names = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        Str name = long_name(arena, (Option)i);
        /* Two letters are enough to mean the opposite: --nowrite, --safe-fixes. */
        if (!changes_records((Option)i) || str_starts(name, wrong) ||
            spelling_distance(wrong, name) <= 1)
            PUSH(arena, &names, name);
    }
    return spelling_nearest(wrong, names);
}

static bool fail_unknown(Arena *arena, Str written, Error *error) {
    Str name = str_cut(&written, '=');
    Str meant = suggestion_for(arena, name);
    if (str_equal(meant, name))
        return error_set(error, ERROR_USAGE, "%.*s takes no value", FMT(name));
    Str hint = meant.len ? str_format(arena, "did you mean `%.*s`? ", FMT(meant)) : (Str){0};
    return error_set(error, ERROR_USAGE,
                     "unknown option `%.*s`; %.*s`adrfix --help` lists them all", FMT(name),
                     FMT(hint));
}

static void add_operand(Arena *arena, Arguments *arguments, const char *operand,
                        bool may_be_command) {
    for (size_t i = 0; may_be_command && i < COMMAND_COUNT; i++) {
        if (arguments->command == COMMAND_CHECK && !arguments->operands.count && *operand &&
            strcmp(operand, COMMANDS[i].name) == 0) {
            arguments->command = (Command)i;
            return;
        }
    }
    PUSH(arena, &arguments->operands, str_of(operand));
}

static Option option_for(int code) {
    Option option = 0;
    while (option < OPTION_COUNT && code != FIRST_OPTION + (int)option &&
           code != OPTIONS[option].letter)
        option++;
    return option;
}

static bool read_all(Arena *arena, int argc, char **argv, Arguments *arguments, Error *error) {
    struct option table[OPTION_COUNT + 1] = {{0}};
    Buf letters = {.arena = arena};
    buf_add(&letters, STR("-:")); /* operands in order, and no messages */
    for (int i = 0; i < OPTION_COUNT; i++) {
        table[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].takes ? required_argument : no_argument,
                            NULL, FIRST_OPTION + i};
        if (OPTIONS[i].letter)
            buf_format(&letters, "%c%s", OPTIONS[i].letter, OPTIONS[i].takes ? ":" : "");
    }
    const char *short_options = str_c(arena, buf_str(&letters));
    for (int at = optind, code = 0;
         (code = getopt_long(argc, argv, short_options, table, NULL)) != -1; at = optind) {
        Str written = str_of(argv[at]);
        Option option = option_for(code);
        if (code == OPERAND) {
            add_operand(arena, arguments, optarg, true);
            continue;
        }
        if (code == ':')
            return error_set(error, ERROR_USAGE, "%s needs a value", argv[at]);
        /* An abbreviation that works today could be ambiguous in a later release. */
        if (option == OPTION_COUNT ||
            (code >= FIRST_OPTION &&
             !str_is(str_slice(written, 2, str_until(written, "=")), OPTIONS[option].name)))
            return fail_unknown(arena, written, error);
        const char *value = OPTIONS[option].takes ? optarg : "";
        if (OPTIONS[option].takes && !*value)
            return error_set(error, ERROR_USAGE, "--%s needs a value", OPTIONS[option].name);
        arguments->values[option] = value;
        PUSH(arena, &arguments->given, (GivenOption){option, value});
    }
    for (int i = optind; i < argc; i++)
        add_operand(arena, arguments, argv[i], false);
    return true;
}

static bool check(Arguments *arguments, Error *error) {
    const CommandSpec *command = &COMMANDS[arguments->command];
    const char *const *values = arguments->values;
    EACH (const GivenOption, given, arguments->given)
        if (!(OPTIONS[given->option].commands & 1U << arguments->command))
            return error_set(error, ERROR_USAGE,
                             "--%s does not go with `adrfix%s%s`; see `adrfix --help`",
                             OPTIONS[given->option].name, *command->name ? " " : "", command->name);
    if (values[OPTION_DRY_RUN] && values[OPTION_WRITE])
        return error_set(error, ERROR_USAGE,
                         "--dry-run and --write exclude each other; choose one");
    if (command->takes == TAKES_NOTHING && arguments->operands.count)
        return error_set(error, ERROR_USAGE,
                         "`adrfix %s` takes no PATH; use -C DIR to run it elsewhere",
                         command->name);
    if (command->takes == TAKES_RULES && arguments->operands.count != 1)
        return error_set(error, ERROR_USAGE,
                         "`adrfix %s` takes one rule; `adrfix rules` lists them", command->name);
    if (command->most_operands && (arguments->operands.count < command->fewest_operands ||
                                   arguments->operands.count > command->most_operands))
        return error_set(error, ERROR_USAGE,
                         "the form is `adrfix %s %s`; put quotes around words that belong together",
                         command->name, command->operands);
    Str formats = str_of(command->formats);
    arguments->format =
        values[OPTION_FORMAT] ? str_of(values[OPTION_FORMAT]) : str_cut(&formats, '|');
    return choice_is_among(command->formats, arguments->format, "format", error) &&
           (!values[OPTION_COLOR] ||
            choice_is_among(OPTIONS[OPTION_COLOR].choices, str_of(values[OPTION_COLOR]),
                            "value for --color:", error));
}

bool arguments_parse(Arena *arena, int argc, char **argv, Arguments *arguments, Error *error) {
    *arguments = (Arguments){0};
    if (!read_all(arena, argc, argv, arguments, error))
        return false;
    return arguments->values[OPTION_HELP] || arguments->values[OPTION_VERSION] ||
           check(arguments, error);
}

static bool is_safe_in_a_shell(char c) {
    return is_alnum(c) || is_one_of(c, "-_./,:@+=");
}

static void add_word(Buf *line, Str word) {
    bool quoted = !str_all(word, is_safe_in_a_shell);
    buf_add(line, quoted ? STR(" '") : STR(" "));
    for (size_t i = 0; i < word.len; i++)
        buf_add(line, word.data[i] == '\'' ? STR("'\\''") : str_slice(word, i, i + 1));
    buf_add(line, quoted ? STR("'") : (Str){0});
}

Str arguments_repeat(Arena *arena, const Arguments *arguments) {
    Buf line = {.arena = arena};
    EACH (const GivenOption, given, arguments->given) {
        Option option = given->option;
        if (option == OPTION_DRY_RUN || option == OPTION_WRITE || option == OPTION_FORMAT ||
            option == OPTION_COLOR)
            continue;
        if (option != OPTION_STDIN_FILENAME) /* What follows is for the file, once it is saved. */
            buf_format(&line, " --%s", OPTIONS[option].name);
        if (OPTIONS[option].takes)
            add_word(&line, str_of(given->value));
    }
    if (arguments->operands.count > REPEATED_PATHS)
        buf_add(&line, STR(" PATH..."));
    else if (!arguments->values[OPTION_STDIN_FILENAME])
        EACH (const Str, path, arguments->operands)
            add_word(&line, *path);
    return buf_str(&line);
}
