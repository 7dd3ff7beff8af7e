/* Run at build time: writes the man page, the shell completions and the schema from the tables.
 *
 *     adrfix-generate bash|zsh|fish
 *     adrfix-generate man TEMPLATE
 *     adrfix-generate schema MANUAL
 */
#include <stdio.h>

#include "cli/interface.h"
#include "cli/schema.h"
#include "os/file.h"
#include "rules/rule.h"

static Arena arena;

static char space_for_bar(char c) {
    return (char)(c == '|' ? ' ' : c);
}

/* The words that a shell should offer, with spaces between them. */
static const char *words_for(Takes takes, const char *choices) {
    StrList names = {0};
    EACH_IN (const Rule *const, rule, RULES)
        PUSH(&arena, &names, str_of((*rule)->name));
    return str_c(&arena, takes == TAKES_RULES ? str_join(&arena, names, " ")
                                              : str_map(&arena, str_of(choices), space_for_bar));
}

static const char *command_names(void) {
    StrList names = {0};
    EACH_IN (const CommandSpec, command, COMMANDS)
        if (*command->name)
            PUSH(&arena, &names, str_of(command->name));
    return str_c(&arena, str_join(&arena, names, " "));
}

/* For the last operand of `status ID STATUS`. */
static const char *status_names(void) {
    return words_for(TAKES_CHOICE, OPTIONS[OPTION_STATUS].choices);
}

static void write_bash(void) {
    puts("_adrfix() {\n    local word=${COMP_WORDS[COMP_CWORD]} words\n    case "
         "${COMP_WORDS[COMP_CWORD - 1]} in");
    EACH_IN (const OptionSpec, option, OPTIONS) {
        if (option->takes == TAKES_NOTHING)
            continue;
        printf("    --%s", option->name);
        if (option->letter)
            printf(" | -%c", option->letter);
        if (option->takes == TAKES_FILE || option->takes == TAKES_FOLDER)
            puts(") return ;;");
        else
            printf(") words='%s' ;;\n", words_for(option->takes, option->choices));
    }
    EACH_IN (const CommandSpec, command, COMMANDS)
        if (command->takes == TAKES_RULES)
            printf("    %s) words='%s' ;;\n", command->name, words_for(TAKES_RULES, NULL));
    printf("    *)\n        ((COMP_CWORD == 1)) && words='%s'\n"
           "        [[ $COMP_CWORD == 3 && ${COMP_WORDS[1]} == %s ]] && words='%s'\n"
           "        [[ $word == -* ]] && words='",
           command_names(), COMMANDS[COMMAND_STATUS].name, status_names());
    EACH_IN (const OptionSpec, option, OPTIONS)
        printf("%s--%s", option == OPTIONS ? "" : " ", option->name);
    puts("'\n        ;;\n    esac\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
         "\"$word\")\n}\n"
         "complete -o default -F _adrfix adrfix");
}

static void write_zsh_action(const OptionSpec *option) {
    if (option->takes == TAKES_NOTHING)
        return;
    printf(":%s:", option->value);
    if (option->takes == TAKES_RULES)
        printf("_values -s , rule %s", words_for(TAKES_RULES, NULL));
    else if (option->takes == TAKES_CHOICE)
        printf("(%s)", words_for(TAKES_CHOICE, option->choices));
    else
        fputs(option->takes == TAKES_FILE     ? "_files"
              : option->takes == TAKES_FOLDER ? "_files -/"
                                              : " ",
              stdout);
}

static void write_zsh(void) {
    puts("#compdef adrfix\n\nlocal state line\n_arguments -s \\");
    EACH_IN (const OptionSpec, option, OPTIONS) {
        if (option->letter)
            printf("    {-%c,--%s}'", option->letter, option->name);
        else
            printf("    '--%s%s", option->name, option->takes ? "=" : "");
        printf("[%s]", option->help);
        write_zsh_action(option);
        puts("' \\");
    }
    printf(
        "    '*: :->operand' && return\n\n[[ $state == operand ]] || return\n"
        "if (($#line <= 1)); then\n    _alternative 'commands:command:(%s)' 'files:path:_files'\n"
        "elif [[ $line[1] == %s ]]; then\n    _values rule %s\n"
        "elif [[ $#line == 3 && $line[1] == %s ]]; then\n    _values status %s\n"
        "else\n    _files\nfi\n",
        command_names(), COMMANDS[COMMAND_EXPLAIN].name, words_for(TAKES_RULES, NULL),
        COMMANDS[COMMAND_STATUS].name, status_names());
}

static void write_fish(void) {
    for (const CommandSpec *command = &COMMANDS[COMMAND_INIT]; command < COMMANDS + COMMAND_COUNT;
         command++) {
        printf("complete -c adrfix -n __fish_use_subcommand -a %s -d '%s'\n", command->name,
               command->help);
        if (command->takes == TAKES_RULES)
            printf("complete -c adrfix -n '__fish_seen_subcommand_from %s' -f -a '%s'\n",
                   command->name, words_for(TAKES_RULES, NULL));
    }
    printf("complete -c adrfix -n '__fish_seen_subcommand_from %s; and __fish_is_nth_token 3' "
           "-f -a '%s'\n",
           COMMANDS[COMMAND_STATUS].name, status_names());
    EACH_IN (const OptionSpec, option, OPTIONS) {
        printf("complete -c adrfix -l %s -d '%s'", option->name, option->help);
        if (option->letter)
            printf(" -s %c", option->letter);
        if (option->takes == TAKES_FILE || option->takes == TAKES_FOLDER)
            fputs(" -r -F", stdout);
        else if (option->takes)
            printf(" -x -a '%s'", words_for(option->takes, option->choices));
        putchar('\n');
    }
}

static void write_roff(Str text) {
    fputs("\\&", stdout);
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '-')
            putchar('\\');
        if (text.data[i] != '`')
            putchar(text.data[i]);
    }
}

static void write_man_entry(Str term, Str description) {
    fputs(".TP\n\\fB", stdout);
    write_roff(str_trim(term));
    fputs("\\fR\n", stdout);
    write_roff(description);
    putchar('\n');
}

static Str describe(const CommandSpec *command) {
    return str_has_any(str_of(command->formats), "|")
               ? str_format(&arena, "%s (formats: %s)", command->help,
                            words_for(TAKES_CHOICE, command->formats))
               : str_of(command->help);
}

static void write_man_line(Str line) {
    if (str_is(line, "@COMMANDS@"))
        EACH_IN (const CommandSpec, command, COMMANDS)
            write_man_entry(str_format(&arena, "adrfix %s%s%s", command->name,
                                       *command->name ? " " : "", command->operands),
                            describe(command));
    else if (str_is(line, "@OPTIONS@"))
        EACH_IN (const OptionSpec, option, OPTIONS)
            write_man_entry(option_synopsis(&arena, option), str_of(option->help));
    else if (str_is(line, "@RULES@"))
        EACH_IN (const Rule *const, rule, RULES)
            write_man_entry(str_of((*rule)->name), str_of((*rule)->finds));
    else
        printf("%.*s\n", FMT(line));
}

int main(int argc, char **argv) {
    Str what = str_of(argc > 1 ? argv[1] : NULL);
    Str text = {0};
    int status = EXIT_SUCCESS;
    if (str_is(what, "bash"))
        write_bash();
    else if (str_is(what, "zsh"))
        write_zsh();
    else if (str_is(what, "fish"))
        write_fish();
    else if (argc != 3 || !file_read(&arena, str_of(argv[2]), FILE_MAX_BYTES, &text, NULL))
        status = EXIT_FAILURE;
    else if (str_is(what, "schema"))
        schema_print(&arena, text);
    else
        while (text.len)
            write_man_line(str_cut(&text, '\n'));
    arena_free(&arena);
    return status;
}
