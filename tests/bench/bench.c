/* The benchmark: bench ADRFIX [PART [NAME] | FOLDER]. It generates its collections, or takes the
 * repositories in FOLDER, and times other programs on the same files in the same run.
 * docs/performance.md describes the method. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/real.h"
#include "bench/samples.h"
#include "bench/server.h"
#include "bench/timing.h"
#include "os/file.h"
#include "support/extremes.h"

static Str program;
static Str only; /* of the extreme inputs and the server's work, what has this in its name */

static const char **adrfix_line(const char *options) {
    return command_line(
        words_of(str_format(&test_arena, "\"%s\" --dry-run %s", program.data, options)));
}

static const char **line_of(const char *text) {
    return command_line(words_of(str_of(text)));
}

static const char **cat_line(size_t count) {
    StrList cat = words_of(STR("cat docs/adr/README.md"));
    for (size_t number = 1; number <= count; number++)
        PUSH(&test_arena, &cat, sample_path(&test_arena, number));
    return command_line(cat);
}

/* `yardstick` is what the ratios are of. */
static void compare(const char *what, Str root, const char **yardstick, size_t rounds,
                    const char *goal) {
    const char **lines[MOST_COMMANDS] = {
        adrfix_line(""), yardstick, line_of("lychee --offline --no-progress --extensions md ."),
        line_of("rg --count --type md --fixed-strings ]( .")};
    Cost costs[MOST_COMMANDS];
    measure(root, lines, rounds, costs);
    printf("%-26s %7.1f ms %7.1f ms %6.2f %-10s %5.1f MiB", what, costs[0].seconds * 1e3,
           costs[1].seconds * 1e3, costs[0].seconds / costs[1].seconds, goal, costs[0].mib);
    for (size_t i = 2; i < MOST_COMMANDS; i++)
        printf(lines[i] ? " %7.2f" : "       -", costs[i].seconds / costs[1].seconds);
    putchar('\n');
    fflush(stdout);
    scratch_remove(root);
}

static void time_reading(void) {
    puts("\n--dry-run, all default rules   adrfix        cat  ratio               memory  lychee "
         "ripgrep");
    compare("100 records", sample_write(SAMPLE_CURRENT, 100), cat_line(100), MOST_ROUNDS, "(1.3)");
    compare("1,000 records", sample_write(SAMPLE_CURRENT, 1000), cat_line(1000), 51, "");
    compare("10,000 records (40 MiB)", sample_write(SAMPLE_CURRENT, 10000), cat_line(10000), 21,
            "(1; 0.6)");
    printf("%48s\n", "git grep");
    compare("100 among 30,000 files", sample_write(SAMPLE_REPOSITORY, 100),
            line_of("git grep --untracked --count --fixed-strings ]( -- *.md"), 21, "(1.5)");
}

static Cost time_collection(SampleKind kind, size_t count, size_t rounds) {
    Str root = sample_write(kind, count);
    const char **lines[MOST_COMMANDS] = {adrfix_line(kind == SAMPLE_LEGACY ? "--migrate" : "")};
    Cost costs[MOST_COMMANDS];
    measure(root, lines, rounds, costs);
    printf("%-10s %7zu %9.1f ms %7.1f MiB\n", kind == SAMPLE_LEGACY ? "--migrate" : "repair", count,
           costs[0].seconds * 1e3, costs[0].mib);
    fflush(stdout);
    scratch_remove(root);
    return costs[0];
}

/* `check`, unless it is NULL, gets the cost of a plain check of the same files. */
static Cost time_extreme(const Extreme *extreme, size_t size, Cost *check) {
    Str root = scratch_new();
    /* In a child, because a program inherits the peak memory of the process that starts it. */
    if (fork() == 0) {
        extreme_write(extreme, root, size);
        _exit(EXIT_SUCCESS);
    }
    wait(NULL);
    Cost cost = measure_alone(root, command_line(extreme_command_line(extreme, program)),
                              extreme->command.status > 1);
    if (check)
        *check = measure_alone(root, command_line((StrList){&program, 1}), false);
    scratch_remove(root);
    return cost;
}

static void print_growth(const char *what, Cost small, Cost large) {
    printf("%-34s time %5.1f (12)   memory %5.1f (12)\n", what, large.seconds / small.seconds,
           large.mib / small.mib);
}

static bool is_wanted(const char *name) {
    return !only.len || str_contains(str_of(name), only);
}

static void time_open_files(void) {
    puts("\nThe server, at 1,000 records");
    Str root = sample_write(SAMPLE_CURRENT, 1000);
    bench_open_files(program, root);
    scratch_remove(root);
}

/* Against the check, which is the command's quickest full run. */
static void time_edits(void) {
    enum { RECORDS = 10000 };
    puts("\nThe server, at 10,000 records");
    Str root = sample_write(SAMPLE_CURRENT, RECORDS);
    const char **lines[MOST_COMMANDS] = {command_line((StrList){&program, 1}), NULL};
    Cost costs[MOST_COMMANDS];
    measure(root, lines, 15, costs);
    bench_server(program, root, sample_path(&test_arena, RECORDS / 2), costs[0].seconds);
    scratch_remove(root);
}

static void time_server(void) {
    if (is_wanted("open files"))
        time_open_files();
    if (is_wanted("edits"))
        time_edits();
}

static void time_growth(void) {
    puts("\n--dry-run  records         time      memory");
    Cost thousand = time_collection(SAMPLE_CURRENT, 1000, 51);
    Cost ten_thousand = time_collection(SAMPLE_CURRENT, 10000, 15);
    Cost hundred_thousand = time_collection(SAMPLE_CURRENT, 100000, 7);
    Cost legacy = time_collection(SAMPLE_LEGACY, 10000, 15);
    Cost more_legacy = time_collection(SAMPLE_LEGACY, 100000, 5);
    puts("\nTen times the records");
    print_growth("repair, 1,000 to 10,000", thousand, ten_thousand);
    print_growth("repair, 10,000 to 100,000", ten_thousand, hundred_thousand);
    print_growth("--migrate, 10,000 to 100,000", legacy, more_legacy);
}

static void time_extremes(void) {
    puts("\nExtreme input (2000 ms, 512 MiB)                             against a tenth of the "
         "size");
    for (const Extreme *extreme = EXTREMES; extreme < EXTREMES + EXTREME_COUNT; extreme++) {
        if (!is_wanted(extreme->name))
            continue;
        bool renumbers = extreme->scales && str_starts(str_of(extreme->name), STR("renumber"));
        Cost check = {0};
        Cost cost = time_extreme(extreme, extreme->size, renumbers ? &check : NULL);
        printf("%-34s %7.1f ms %7.1f MiB", extreme->name, cost.seconds * 1e3, cost.mib);
        if (extreme->scales)
            printf("    time %5.1f",
                   cost.seconds / time_extreme(extreme, extreme->size / 10, NULL).seconds);
        if (renumbers)
            printf("    %5.1f times a check", cost.seconds / check.seconds);
        putchar('\n');
        fflush(stdout);
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } PARTS[] = {{"reading", time_reading},
                 {"growth", time_growth},
                 {"extremes", time_extremes},
                 {"server", time_server}};
    bool is_known = argc == 2;
    for (size_t i = 0; (argc == 3 || argc == 4) && i < COUNT_OF(PARTS); i++)
        is_known |= strcmp(argv[2], PARTS[i].name) == 0;
    Str folder = {0};
    if (!is_known && argc == 3)
        is_known = file_real_path(&test_arena, str_of(argv[2]), &folder, NULL);
    if (!is_known || !file_real_path(&test_arena, str_of(argv[1]), &program, NULL)) {
        fputs("usage: bench ADRFIX [reading|growth|extremes [NAME]|server [NAME]|FOLDER]\n",
              stderr);
        return EXIT_FAILURE;
    }
    only = argc == 4 ? str_of(argv[3]) : only;
    puts("Goals are in parentheses.");
    if (folder.len)
        return bench_repositories(program, folder) ? EXIT_SUCCESS : EXIT_FAILURE;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (argc == 2 || strcmp(argv[2], PARTS[i].name) == 0)
            PARTS[i].run();
    return EXIT_SUCCESS;
}
