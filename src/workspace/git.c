#include "workspace/git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buf.h"
#include "base/lines.h"
#include "base/map.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { READ_SIZE = 16 * 1024, OCTAL = 8 };

typedef struct {
    Arena *arena;
    Str root;
    Error *error;
} Git;

typedef enum { GIT_SUCCEEDED, GIT_REFUSED, GIT_NOT_STARTED } Outcome;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
/* Whatever the user's configuration says, the output is what the parsers below expect. */
#define DIFF "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", "--find-renames"

static int spawn(const Git *git, const char *const *arguments, int stream, int pipe_end,
                 pid_t *child) {
    VEC(const char *) line = {0};
    const char *const start[] = {"git", "--no-optional-locks", "-C", git->root.data,
                                 "-c",  "core.quotepath=off"};
    EACH_IN (const char *const, argument, start)
        PUSH(git->arena, &line, *argument);
    do
        PUSH(git->arena, &line, *arguments);
    while (*arguments++);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        if (standard != stream)
            posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_adddup2(&actions, pipe_end, stream);
    int failure = posix_spawnp(child, "git", &actions, NULL, (char *const *)line.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Collects one of git's two output streams. */
static Outcome capture(const Git *git, const char *const *arguments, int stream, Str *output) {
    int ends[2];
    pid_t child = 0;
    *output = (Str){0};
    if (pipe(ends) != 0) {
        error_from_errno(git->error, "run", STR("git"));
        return GIT_NOT_STARTED;
    }
    int failure = spawn(git, arguments, stream, ends[1], &child);
    close(ends[1]);
    Buf text = {.arena = git->arena};
    char block[READ_SIZE];
    for (ssize_t got; !failure && ((got = read(ends[0], block, sizeof block)) > 0 ||
                                   (got < 0 && errno == EINTR));)
        buf_add(&text, (Str){block, got > 0 ? (size_t)got : 0});
    close(ends[0]);
    *output = buf_str(&text);
    if (failure) {
        error_set(git->error, ERROR_GIT, "cannot run git, which finds the changes: %s",
                  strerror(failure));
        return GIT_NOT_STARTED;
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0 ? GIT_SUCCEEDED : GIT_REFUSED;
}

/* All these commands only read, so a failed one is run again for its message. */
static bool run(const Git *git, const char *const *arguments, const char *problem, Str *output) {
    Outcome outcome = capture(git, arguments, STDOUT_FILENO, output);
    if (outcome == GIT_REFUSED && capture(git, arguments, STDERR_FILENO, output) != GIT_NOT_STARTED)
        error_set(git->error, ERROR_GIT, "%s%s%.*s", problem, output->len ? "; git says: " : "",
                  FMT(line_rest(*output, 0)));
    return outcome == GIT_SUCCEEDED;
}

static Str trimmed(const Git *git, Str output) {
    return str_copy(git->arena, str_trim(output));
}

static bool find_commit(const Git *git, Str name, Str *commit) {
    Str peeled = str_format(git->arena, "%s^{commit}", name.data);
    return name.data[0] != '-' &&
           capture(git, ARGUMENTS("rev-parse", "--verify", "--quiet", peeled.data), STDOUT_FILENO,
                   commit) == GIT_SUCCEEDED;
}

static bool find_base(const Git *git, GitChanges *changes, Str *commit) {
    static const char *const MAIN_BRANCHES[] = {"main",          "master",      "origin/main",
                                                "origin/master", "origin/HEAD", "trunk"};
    if (changes->base.len)
        return find_commit(git, changes->base, commit) ||
               error_set(git->error, ERROR_GIT,
                         "git knows no commit `%s`; fetch it, or give another --base",
                         changes->base.data);
    EACH_IN (const char *const, branch, MAIN_BRANCHES) {
        changes->base = str_of(*branch);
        if (find_commit(git, changes->base, commit))
            return true;
    }
    return error_set(git->error, ERROR_GIT,
                     "found no main branch to compare with; name one with --base REF");
}

static bool find_merge_base(const Git *git, GitChanges *changes) {
    Str output;
    if (!run(git, ARGUMENTS("rev-parse", "--is-shallow-repository"),
             "finding changes needs a git repository, and this is not one", &output))
        return false;
    if (str_starts(output, STR("true")))
        return error_set(git->error, ERROR_GIT,
                         "this is a shallow clone, so the merge base is not known; run `git "
                         "fetch --unshallow`, or check out with `fetch-depth: 0`");
    if (!find_base(git, changes, &output))
        return false;
    Str problem =
        str_format(git->arena, "HEAD and `%s` have no common history", changes->base.data);
    if (!run(git, ARGUMENTS("merge-base", trimmed(git, output).data, "HEAD"), problem.data,
             &output))
        return false;
    changes->commit = trimmed(git, output);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(((const GitChange *)a)->path, ((const GitChange *)b)->path);
}

bool git_changes(Arena *arena, Str root, Str base, GitChanges *changes, Error *error) {
    Git git = {arena, root, error};
    *changes = (GitChanges){.base = base};
    Str tracked;
    Str untracked;
    if (!find_merge_base(&git, changes) ||
        !run(&git, ARGUMENTS(DIFF, "--name-status", "-z", changes->commit.data, "--"),
             "git diff failed", &tracked) ||
        !run(&git, ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard"),
             "git ls-files failed", &untracked))
        return false;
    while (tracked.len) {
        char letter = str_at(str_cut(&tracked, '\0'), 0);
        GitChange change = {.kind = letter == 'R'   ? GIT_RENAMED
                                    : letter == 'D' ? GIT_DELETED
                                                    : GIT_MODIFIED};
        if (change.kind == GIT_RENAMED)
            change.old_path = str_cut(&tracked, '\0');
        change.path = str_cut(&tracked, '\0');
        PUSH(arena, &changes->files, change);
    }
    while (untracked.len)
        PUSH(arena, &changes->files,
             (GitChange){.kind = GIT_UNTRACKED, .path = str_cut(&untracked, '\0')});
    SORT(changes->files, compare_paths);
    return true;
}

/* The path on a `+++` line, which git may have put in C quotes. */
static Str header_path(Arena *arena, Str written) {
    written = str_trim_end(written, "\t");
    if (str_at(written, 0) != '"')
        return written;
    Buf path = {.arena = arena};
    for (size_t i = 1; i + 1 < written.len; i++) {
        char c = written.data[i];
        if (c == '\\' && is_digit(written.data[++i])) {
            c = (char)strtol(str_copy(arena, str_slice(written, i, i + 3)).data, NULL, OCTAL);
            i += 2;
        } else if (c == '\\') {
            size_t control = str_find_char(STR("abtnvfr"), written.data[i]);
            c = (char)(control == NOT_FOUND ? written.data[i] : "\a\b\t\n\v\f\r"[control]);
        }
        buf_add_char(&path, c);
    }
    return buf_str(&path);
}

bool git_add_lines(Arena *arena, Str root, GitChanges *changes, Error *error) {
    Git git = {arena, root, error};
    Str patch;
    if (!run(&git,
             ARGUMENTS(DIFF, "--unified=0", "--inter-hunk-context=0", "--no-prefix",
                       changes->commit.data, "--"),
             "git diff failed", &patch))
        return false;
    Map by_path = {.arena = arena};
    EACH (GitChange, change, changes->files)
        *map_slot(&by_path, change->path) = change;
    GitChange *file = NULL;
    size_t number = 0; /* of the next added line */
    bool in_header = false;
    while (patch.len) {
        Str line = str_cut(&patch, '\n');
        if (str_starts(line, STR("diff "))) {
            in_header = true;
            file = NULL;
        } else if (str_starts(line, STR("@@"))) {
            in_header = false;
            number = (size_t)str_to_number(str_from(line, str_until(line, "+") + 1));
        } else if (in_header && str_starts(line, STR("+++ "))) {
            file = map_get(&by_path, header_path(arena, str_from(line, STR("+++ ").len)));
        } else if (!in_header && file && str_at(line, 0) == '+') {
            PUSH(arena, &file->added, (AddedLine){number++, str_from(line, 1)});
        }
    }
    return true;
}
