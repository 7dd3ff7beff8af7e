/* The benchmark: bench ADRFIX. It generates its collections, and times `cat` on the same files
 * in the same run. docs/performance.md describes the method. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "bench/server.h"
#include "support/extremes.h"

enum { RECORD_BYTES = 4096, LINKED_EVERY = 10, MAX_ROUNDS = 201, SLACK_MIB = 16 };

#define MIB (1024.0 * 1024.0)

typedef enum { CURRENT, LEGACY } Style;

typedef struct {
    double seconds;
    double mib;
} Cost;

static Str program;

static Str record_path(Arena *arena, size_t number) {
    return str_format(arena, "docs/adr/%06zu-a-decision.md", number);
}

/* Each tenth record supersedes the one before it, which lacks the back-reference. */
static Str record_text(Arena *arena, Style style, size_t number) {
    Buf text = {.arena = arena};
    bool is_old = number % LINKED_EVERY == LINKED_EVERY - 1;
    if (style == CURRENT) {
        buf_add(&text, is_old
                           ? str_format(arena, "---\nstatus: superseded by ADR-%06zu\n", number + 1)
                           : STR("---\nstatus: accepted\n"));
        buf_add(&text,
                STR("date: 2024-03-01\ndecision-makers: [Ines, Tom]\ntags: [storage, api]\n"));
        if (number % LINKED_EVERY == 0)
            buf_format(&text, "supersedes: ADR-%06zu\n", number - 1);
        buf_format(&text, "---\n\n# Decision %zu\n", number);
    } else {
        Str status = is_old ? str_format(arena, "superseded by [ADR-%06zu](%06zu-a-decision.md)",
                                         number + 1, number + 1)
                            : STR("accepted");
        buf_format(&text,
                   "# Decision %zu\n\n* Status: %s\n* Deciders: Ines, Tom\n* Date: 2024-03-01\n",
                   number, status.data);
    }
    while (text.len < RECORD_BYTES)
        buf_add(
            &text,
            STR("\n## Context and Problem Statement\n\n"
                "Services write their events to a table that other teams read directly, so every\n"
                "change of its columns needs a meeting. The load doubles each year.\n\n"
                "* Good, because it is simple and the team knows it\n"
                "* Bad, because [readers](https://example.com/readers) depend on its `layout`\n"));
    return str_slice(buf_str(&text), 0, RECORD_BYTES);
}

static Str generate(Style style, size_t count) {
    Str root = scratch_new();
    for (size_t number = 1; number <= count; number++) {
        Arena scratch = {0};
        scratch_write(root, record_path(&scratch, number), record_text(&scratch, style, number));
        arena_free(&scratch);
    }
    sync(); /* Else writing back would compete with the runs. */
    return root;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static const char **command_line(StrList words) {
    const char **line = NEW_ARRAY(&test_arena, const char *, words.count + 1);
    for (size_t i = 0; i < words.count; i++)
        line[i] = str_copy(&test_arena, words.items[i]).data;
    return line;
}

static Cost run_once(Str root, const char **line) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    char *const no_environment[] = {NULL};
    double start = now();
    pid_t child = 0;
    if (!line[0] || chdir(root.data) != 0 ||
        posix_spawn(&child, line[0], &actions, NULL, (char *const *)line, no_environment) != 0)
        exit(EXIT_FAILURE);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || !WIFEXITED(status) ||
        WEXITSTATUS(status) > 1) {
        fprintf(stderr, "%s failed in %s\n", line[0], root.data);
        exit(EXIT_FAILURE);
    }
    return (Cost){now() - start, (double)usage.ru_maxrss / 1024};
}

static int compare_seconds(const void *a, const void *b) {
    return COMPARE(((const Cost *)a)->seconds, ((const Cost *)b)->seconds);
}

/* The commands take turns, after one round that warms the cache. Each gets its median. */
static void measure(Str root, const char **lines[2], size_t rounds, Cost medians[2]) {
    Cost costs[2][MAX_ROUNDS];
    for (size_t round = 0; round <= rounds; round++)
        for (size_t i = 0; i < 2 && lines[i]; i++)
            costs[i][round ? round - 1 : 0] = run_once(root, lines[i]);
    for (size_t i = 0; i < 2 && lines[i]; i++) {
        qsort(costs[i], rounds, sizeof(Cost), compare_seconds);
        medians[i] = costs[i][rounds / 2];
    }
}

static const char **adrfix_line(const char *options) {
    return command_line(
        words_of(str_format(&test_arena, "\"%s\" --dry-run %s", program.data, options)));
}

static Cost time_collection(Style style, size_t count, size_t rounds, double goal) {
    Str root = generate(style, count);
    StrList cat = words_of(STR("/bin/cat"));
    for (size_t number = 1; goal > 0 && number <= count; number++)
        PUSH(&test_arena, &cat, record_path(&test_arena, number));
    const char **lines[] = {adrfix_line(style == LEGACY ? "--migrate" : ""),
                            goal > 0 ? command_line(cat) : NULL};
    Cost costs[2] = {{0}};
    measure(root, lines, rounds, costs);
    printf("%-10s %7zu %9.1f ms", style == LEGACY ? "--migrate" : "repair", count,
           costs[0].seconds * 1e3);
    if (goal > 0)
        printf(" %7.1f ms %6.2f (%.0f)", costs[1].seconds * 1e3,
               costs[0].seconds / costs[1].seconds, goal);
    else
        printf(" %21s", "");
    printf(" %7.1f MiB (%.1f)\n", costs[0].mib,
           1.5 * (double)count * RECORD_BYTES / MIB + SLACK_MIB);
    fflush(stdout);
    scratch_remove(root);
    return costs[0];
}

static Cost time_extreme(const Extreme *extreme, size_t size) {
    Str root = scratch_new();
    /* In a child, because a program inherits the peak memory of the process that starts it. */
    if (fork() == 0) {
        extreme_write(extreme, root, size);
        _exit(EXIT_SUCCESS);
    }
    wait(NULL);
    const char **lines[] = {
        adrfix_line(
            str_format(&test_arena, "--migrate --unsafe-fixes --profile %s", extreme->profile)
                .data),
        NULL};
    Cost costs[2] = {{0}};
    measure(root, lines, 3, costs);
    scratch_remove(root);
    return costs[0];
}

static void print_growth(const char *what, Cost small, Cost large) {
    printf("%-34s time %5.1f (12)   memory %5.1f (12)\n", what, large.seconds / small.seconds,
           large.mib / small.mib);
}

/* Against the check, which is the command's quickest full run. */
static void time_server(void) {
    enum { RECORDS = 10000 };
    puts("\nThe server, at 10,000 records");
    Str root = generate(CURRENT, RECORDS);
    const char **lines[] = {command_line((StrList){&program, 1}), NULL};
    Cost costs[2] = {{0}};
    measure(root, lines, 15, costs);
    bench_server(program, root, record_path(&test_arena, RECORDS / 2), costs[0].seconds);
    scratch_remove(root);
}

int main(int argc, char **argv) {
    bool only_server = argc == 3 && strcmp(argv[2], "server") == 0;
    if (argc != 2 + only_server || !file_real_path(&test_arena, str_of(argv[1]), &program, NULL)) {
        fputs("usage: bench ADRFIX [server]\n", stderr);
        return EXIT_FAILURE;
    }
    if (only_server) {
        time_server();
        return EXIT_SUCCESS;
    }
    puts("Goals are in parentheses.\n\n--dry-run  records       adrfix        cat  ratio      peak "
         "memory");
    time_collection(CURRENT, 100, MAX_ROUNDS, 2);
    Cost thousand = time_collection(CURRENT, 1000, 51, 0);
    Cost ten_thousand = time_collection(CURRENT, 10000, 15, 0);
    Cost legacy = time_collection(LEGACY, 10000, 15, 5);
    time_collection(CURRENT, 20000, 15, 2);
    Cost hundred_thousand = time_collection(CURRENT, 100000, 7, 0);
    Cost more_legacy = time_collection(LEGACY, 100000, 5, 0);
    puts("\nTen times the records");
    print_growth("repair, 1,000 to 10,000", thousand, ten_thousand);
    print_growth("repair, 10,000 to 100,000", ten_thousand, hundred_thousand);
    print_growth("--migrate, 10,000 to 100,000", legacy, more_legacy);

    puts("\nExtreme input (2000 ms, 512 MiB)                             against a tenth of the "
         "size");
    EACH_IN (const Extreme, extreme, EXTREMES) {
        Cost cost = time_extreme(extreme, extreme->size);
        printf("%-34s %7.1f ms %7.1f MiB", extreme->name, cost.seconds * 1e3, cost.mib);
        if (extreme->scales)
            printf("    time %5.1f",
                   cost.seconds / time_extreme(extreme, extreme->size / 10).seconds);
        putchar('\n');
        fflush(stdout);
    }
    time_server();
    return EXIT_SUCCESS;
}
