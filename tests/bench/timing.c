#include "bench/timing.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static Str find_program(Str name) {
    for (Str folders = str_of(getenv("PATH")); str_at(name, 0) != '/' && folders.len;) {
        Str path = CONCAT(&test_arena, str_cut(&folders, ':'), STR("/"), name);
        if (access(path.data, X_OK) == 0)
            return path;
    }
    return str_at(name, 0) == '/' ? name : (Str){0};
}

const char **command_line(StrList words) {
    words.items[0] = find_program(words.items[0]);
    if (words.items[0].len == 0)
        return NULL;
    const char **line = NEW_ARRAY(&test_arena, const char *, words.count + 1);
    for (size_t i = 0; i < words.count; i++)
        line[i] = str_copy(&test_arena, words.items[i]).data;
    return line;
}

static Cost run_once(Str root, const char **line, bool may_give_two) {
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
        WEXITSTATUS(status) > (may_give_two ? 2 : 1)) {
        fprintf(stderr, "%s failed in %s\n", line[0], root.data);
        exit(EXIT_FAILURE);
    }
    return (Cost){now() - start, (double)usage.ru_maxrss / 1024};
}

static int compare_seconds(const void *a, const void *b) {
    return COMPARE(((const Cost *)a)->seconds, ((const Cost *)b)->seconds);
}

/* The first is adrfix. Of the others, lychee exits with 2 if a link is dead. */
void measure(Str root, const char **lines[MOST_COMMANDS], size_t rounds,
             Cost medians[MOST_COMMANDS]) {
    Cost costs[MOST_COMMANDS][MOST_ROUNDS];
    for (size_t round = 0; round <= rounds; round++)
        for (size_t i = 0; i < MOST_COMMANDS; i++)
            costs[i][round ? round - 1 : 0] =
                lines[i] ? run_once(root, lines[i], i > 0) : (Cost){0};
    for (size_t i = 0; i < MOST_COMMANDS; i++) {
        qsort(costs[i], rounds, sizeof(Cost), compare_seconds);
        medians[i] = costs[i][rounds / 2];
    }
}

Cost measure_alone(Str root, const char **line, bool is_refused) {
    Cost costs[3];
    EACH_IN (Cost, cost, costs)
        *cost = run_once(root, line, is_refused);
    qsort(costs, COUNT_OF(costs), sizeof(Cost), compare_seconds);
    return costs[1];
}
