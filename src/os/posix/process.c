#include "os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { READ_SIZE = 16 * 1024 };
enum { OUTPUT, MESSAGES, STREAM_COUNT };

#define SHELL_FOUND_NO_COMMAND "127"

/* Else the program is another's, which has this for a library. */
static bool owns_the_process;

// NOLINTNEXTLINE(readability-non-const-parameter): Windows changes it
char **process_start(Arena *arena, int *argc, char **argv) {
    (void)arena, (void)argc;
    owns_the_process = signal(SIGCHLD, SIG_DFL) != SIG_ERR;
    return argv;
}

StrList process_environment(Arena *arena) {
    StrList entries = {0};
    for (char **entry = environ; entry && *entry; entry++)
        PUSH(arena, &entries, str_of(*entry));
    return entries;
}

/* A caller that ignores SIGCHLD, or reaps every child, takes the exit status away from waitpid.
 * So a shell waits for the program, and ends the messages with the status. It parses no argument.
 */
static StrList through_a_shell(Arena *arena, StrList command) {
    Str shell[] = {STR("/bin/sh"), STR("-c"), STR("\"$@\"; printf '\\n%d' $? >&2"), STR("sh")};
    StrList line = {0};
    EACH_IN (const Str, word, shell)
        PUSH(arena, &line, *word);
    EACH (const Str, word, command)
        PUSH(arena, &line, *word);
    return line;
}

static char *const *c_strings(Arena *arena, StrList words) {
    const char **strings = NEW_ARRAY(arena, const char *, words.count + 1);
    for (size_t i = 0; i < words.count; i++)
        strings[i] = str_c(arena, words.items[i]);
    return (char *const *)strings;
}

/* Both ends close on exec, and neither takes the number of a closed standard stream. */
static bool open_pipe(int *reader, int *writer) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    *reader = fcntl(ends[0], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    *writer = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(ends[0]);
    close(ends[1]);
    return *reader >= 0 && *writer >= 0;
}

static void close_all(const int ends[STREAM_COUNT]) {
    for (size_t i = 0; i < STREAM_COUNT; i++)
        if (ends[i] >= 0)
            close(ends[i]);
}

/* Returns an errno, or 0. */
static int spawn(Arena *arena, StrList command, StrList environment,
                 const int writers[STREAM_COUNT], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, writers[OUTPUT], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, writers[MESSAGES], STDERR_FILENO);

    /* An ignored signal stays ignored in a child, which may wait for children of its own. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGCHLD);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    char *const *words = c_strings(arena, command);
    int failure =
        posix_spawnp(child, words[0], &actions, &attributes, words, c_strings(arena, environment));
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Reads both streams at once, as the child would stall on a full one. Returns an errno, or 0. */
static int drain(const int readers[STREAM_COUNT], Buf texts[STREAM_COUNT]) {
    struct pollfd streams[] = {{readers[OUTPUT], POLLIN}, {readers[MESSAGES], POLLIN}};
    char block[READ_SIZE];
    while (streams[OUTPUT].fd >= 0 || streams[MESSAGES].fd >= 0) {
        int ready = poll(streams, STREAM_COUNT, -1);
        if (ready < 0 && errno != EINTR)
            return errno;
        for (size_t i = 0; ready > 0 && i < STREAM_COUNT; i++) {
            if (!streams[i].revents)
                continue;
            ssize_t got = read(streams[i].fd, block, sizeof block);
            if (got > 0)
                buf_add(&texts[i], (Str){block, (size_t)got});
            else if (got == 0)
                streams[i].fd = -1;
            else if (errno != EINTR)
                return errno;
        }
    }
    return 0;
}

/* Returns an errno, or 0. */
static int capture(Arena *arena, StrList command, StrList environment, ProcessResult *result) {
    Buf texts[STREAM_COUNT] = {{.arena = arena}, {.arena = arena}};
    int readers[STREAM_COUNT] = {-1, -1};
    int writers[STREAM_COUNT] = {-1, -1};
    pid_t child = 0;
    bool opened = open_pipe(&readers[OUTPUT], &writers[OUTPUT]) &&
                  open_pipe(&readers[MESSAGES], &writers[MESSAGES]);
    int failure = opened ? spawn(arena, command, environment, writers, &child) : errno;
    bool started = opened && !failure;
    close_all(writers);
    if (started)
        failure = drain(readers, texts);
    close_all(readers);
    int status = -1;
    while (started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    *result = (ProcessResult){buf_str(&texts[OUTPUT]), buf_str(&texts[MESSAGES]), status == 0};
    return failure;
}

/* Returns an errno, or 0. */
static int capture_through_a_shell(Arena *arena, StrList command, StrList environment,
                                   ProcessResult *result) {
    int failure = capture(arena, through_a_shell(arena, command), environment, result);
    Str messages = result->messages;
    size_t last_break = str_find_last(messages, '\n');
    Str status = last_break == NOT_FOUND ? (Str){0} : str_from(messages, last_break + 1);
    result->messages = str_slice(messages, 0, last_break);
    result->succeeded = str_is(status, "0");
    return !failure && str_is(status, SHELL_FOUND_NO_COMMAND) ? ENOENT : failure;
}

bool process_capture(Arena *arena, StrList command, StrList environment, ProcessResult *result) {
    errno =
        (owns_the_process ? capture : capture_through_a_shell)(arena, command, environment, result);
    return errno == 0;
}
