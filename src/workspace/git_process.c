#include "workspace/git_process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/file.h"
#include "base/path.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { READ_SIZE = 16 * 1024 };
enum { OUTPUT, MESSAGES, STREAM_COUNT };

/* A caller that ignores SIGCHLD, or reaps every child, takes the exit status away from waitpid.
 * So a shell waits for git, and ends the messages with the status. It parses no argument. */
#define SCRIPT "git \"$@\"; printf '\\n%d' $? >&2"
#define SHELL_FOUND_NO_COMMAND "127"

/* git sets these for a hook, and -C does not override them. */
#define REPOSITORY_VARIABLES                                                                       \
    "GIT_DIR|GIT_WORK_TREE|GIT_IMPLICIT_WORK_TREE|GIT_COMMON_DIR|GIT_INDEX_FILE|GIT_PREFIX|"       \
    "GIT_OBJECT_DIRECTORY|GIT_ALTERNATE_OBJECT_DIRECTORIES|GIT_SHALLOW_FILE|GIT_GRAFT_FILE"

/* And these, for the options of the command that runs the hook. */
#define OPTION_VARIABLES                                                                           \
    "GIT_LITERAL_PATHSPECS|GIT_GLOB_PATHSPECS|GIT_NOGLOB_PATHSPECS|GIT_ICASE_PATHSPECS|"           \
    "GIT_CONFIG_PARAMETERS|GIT_NO_REPLACE_OBJECTS|GIT_NAMESPACE|GIT_ATTR_SOURCE|GIT_DIFF_OPTS"

/* A partial clone fetches what it lacks, and may ask for a password. A git that does not know the
 * first of these is allowed no protocol. */
#define OFFLINE_VARIABLES "GIT_NO_LAZY_FETCH|GIT_ALLOW_PROTOCOL|GIT_TERMINAL_PROMPT"
static const char *const OFFLINE[] = {"GIT_NO_LAZY_FETCH=1",
                                      "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0"};

typedef VEC(const char *) Words;

Str git_top(Git git) {
    for (Str folder = git.folder; folder.len; folder = path_folder(folder)) {
        if (file_exists(path_join(git.arena, folder, STR(".git"))))
            return folder;
        if (str_is(folder, "/"))
            break;
    }
    return (Str){0};
}

/* True of a work tree that has no `.git`, which only the variables can tie to its repository. */
static bool needs_variables(Git git) {
    Str top = git_top(git);
    Str named;
    return !top.len || (file_real_path(git.arena, str_of(getenv("GIT_WORK_TREE")), &named, NULL) &&
                        path_within(git.folder, named) && named.len > top.len);
}

static Words environment(Git git) {
    bool needed = needs_variables(git);
    Words kept = {0};
    for (char **entry = environ; entry && *entry; entry++) {
        Str value = str_of(*entry);
        Str name = str_cut(&value, '=');
        if (str_among(name, OPTION_VARIABLES "|" OFFLINE_VARIABLES) ||
            (!needed && str_among(name, REPOSITORY_VARIABLES)))
            continue;
        /* A relative path would mean something else after -C. */
        bool is_path = str_among(name, "GIT_DIR|GIT_WORK_TREE|GIT_INDEX_FILE") &&
                       file_real_path(git.arena, value, &value, NULL);
        PUSH(git.arena, &kept,
             is_path ? str_c(git.arena, str_format(git.arena, "%.*s=%.*s", FMT(name), FMT(value)))
                     : *entry);
    }
    EACH_IN (const char *const, entry, OFFLINE)
        PUSH(git.arena, &kept, *entry);
    PUSH(git.arena, &kept, NULL);
    return kept;
}

static Words command_line(Git git, const char *const *arguments) {
    /* Listing files must not start a monitor that the repository's configuration names. */
    const char *const *start = GIT_ARGUMENTS("sh", "-c", SCRIPT, "sh", "--no-optional-locks", "-C",
                                             str_c(git.arena, git.folder), "-c",
                                             "core.quotepath=off", "-c", "core.fsmonitor=");
    Words line = {0};
    while (*start)
        PUSH(git.arena, &line, *start++);
    do
        PUSH(git.arena, &line, *arguments);
    while (*arguments++);
    return line;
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
static int spawn(Git git, const char *const *arguments, const int writers[STREAM_COUNT],
                 pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, writers[OUTPUT], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, writers[MESSAGES], STDERR_FILENO);

    /* An ignored signal stays ignored in a child, and git waits for children of its own. */
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGCHLD);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &restored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    int failure = posix_spawn(child, "/bin/sh", &actions, &attributes,
                              (char *const *)command_line(git, arguments).items,
                              (char *const *)environment(git).items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Reads both streams at once, as git would stall on a full one. Returns an errno, or 0. */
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
static int capture(Git git, const char *const *arguments, Buf texts[STREAM_COUNT]) {
    int readers[STREAM_COUNT] = {-1, -1};
    int writers[STREAM_COUNT] = {-1, -1};
    pid_t child = 0;
    bool opened = open_pipe(&readers[OUTPUT], &writers[OUTPUT]) &&
                  open_pipe(&readers[MESSAGES], &writers[MESSAGES]);
    int failure = opened ? spawn(git, arguments, writers, &child) : errno;
    bool started = opened && !failure;
    close_all(writers);
    if (started)
        failure = drain(readers, texts);
    close_all(readers);
    while (started && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        ;
    return failure;
}

/* All of them, since git's advice follows its complaint. */
static Str on_one_line(Arena *arena, Str messages) {
    StrList lines = {0};
    while (messages.len) {
        Str line = str_trim(str_cut(&messages, '\n'));
        if (line.len)
            PUSH(arena, &lines, line);
    }
    return str_join(arena, lines, " ");
}

bool git_run(Git git, const char *const *arguments, const char *problem, Str *output,
             Error *error) {
    Buf texts[STREAM_COUNT] = {{.arena = git.arena}, {.arena = git.arena}};
    int failure = capture(git, arguments, texts);
    *output = buf_str(&texts[OUTPUT]);
    Str messages = buf_str(&texts[MESSAGES]);
    size_t last_break = str_find_last(messages, '\n');
    Str status = last_break == NOT_FOUND ? (Str){0} : str_from(messages, last_break + 1);
    if (failure || str_is(status, SHELL_FOUND_NO_COMMAND))
        return error_set(error, ERROR_GIT, "cannot run git, which finds the changes: %s",
                         strerror(failure ? failure : ENOENT));
    if (str_is(status, "0"))
        return true;
    Str words = on_one_line(git.arena, str_slice(messages, 0, last_break));
    return error_set(error, ERROR_GIT, "%s%s%.*s", problem, words.len ? "; git says: " : "",
                     FMT(words));
}

bool git_run_finding_renames(Git git, const char *const *arguments, const char *problem,
                             Str *output, Error *error) {
    if (git_run(git, arguments, problem, output, NULL))
        return true;
    Words exact = {0};
    /* Else git reads the old text of each edited file, to see whether it was only touched. */
    PUSH(git.arena, &exact, "-c");
    PUSH(git.arena, &exact, "diff.autoRefreshIndex=false");
    for (; *arguments; arguments++)
        PUSH(git.arena, &exact, strcmp(*arguments, GIT_FIND_RENAMES) ? *arguments : "-M100%");
    PUSH(git.arena, &exact, NULL);
    return git_run(git, exact.items, problem, output, error);
}

Str git_index_file(Git git) {
    Str path = git_top(git).len ? git_ask(git, GIT_ARGUMENTS("rev-parse", "--git-path", "index"))
                                : (Str){0};
    return path.len ? path_join(git.arena, git.folder, path) : path;
}

Str git_ask(Git git, const char *const *arguments) {
    Str output;
    return git_run(git, arguments, "", &output, NULL) ? str_trim(output) : (Str){0};
}
