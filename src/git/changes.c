#include "git/changes.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/path.h"
#include "git/base.h"
#include "os/file.h"

enum { OCTAL = 8 };

/* Whatever the user's configuration says, the output is what the parsers below expect. */
#define DIFF                                                                                       \
    "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", GIT_FIND_RENAMES,        \
        "--submodule=short"

/* The project's repository, or a submodule of it. */
typedef struct {
    Git git;
    Str path;   /* from the root */
    Str commit; /* to compare with */
} Repository;

typedef VEC(Repository) RepositoryList;

/* A checkout that is only behind has changed nothing. If the commit that the base recorded is not
 * at hand, or there is none, all files count as new. */
static Str submodule_base(Git git, Str recorded) {
    Str commit = git_ask(git, GIT_ARGUMENTS("merge-base", str_c(git.arena, recorded), "HEAD"));
    return commit.len ? commit
                      : git_ask(git, GIT_ARGUMENTS("hash-object", "-t", "tree", "/dev/null"));
}

/* `summary` is ":OLD_MODE NEW_MODE OLD_OBJECT NEW_OBJECT LETTER". */
static void note_submodule(Repository parent, Str summary, Str path, RepositoryList *pending) {
    Arena *arena = parent.git.arena;
    str_cut(&summary, ' ');
    if (!str_is(str_cut(&summary, ' '), GIT_SUBMODULE_MODE))
        return;
    Git git = {arena, path_join(arena, parent.git.folder, path)};
    if (file_exists(path_join(arena, git.folder, STR(".git"))))
        PUSH(arena, pending,
             (Repository){git, path_join(arena, parent.path, path),
                          submodule_base(git, str_cut(&summary, ' '))});
}

static void add_change(Repository repository, GitChange change, GitChanges *changes) {
    Arena *arena = repository.git.arena;
    change.in_submodule = repository.path.len > 0;
    if (change.in_submodule) {
        change.path = path_join(arena, repository.path, change.path);
        if (change.kind == GIT_RENAMED)
            change.old_path = path_join(arena, repository.path, change.old_path);
    }
    PUSH(arena, &changes->files, change);
}

static bool add_changes(Repository repository, GitChanges *changes, RepositoryList *pending,
                        Error *error) {
    Git git = repository.git;
    const char *problem =
        str_c(git.arena, str_format(git.arena, "cannot find the changes in %.*s", FMT(git.folder)));
    Str tracked;
    Str untracked;
    if (!git_run(git, GIT_ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard"), problem,
                 &untracked, error) ||
        !git_run_finding_renames(git,
                                 GIT_ARGUMENTS(DIFF, "--raw", "--no-abbrev",
                                               "--ignore-submodules=none", "-z",
                                               str_c(git.arena, repository.commit), "--"),
                                 problem, &tracked, error))
        return false;
    while (tracked.len) {
        Str summary = str_cut(&tracked, '\0');
        char letter = str_at(summary, str_find_last(summary, ' ') + 1);
        GitChange change = {.kind = letter == 'R'   ? GIT_RENAMED
                                    : letter == 'D' ? GIT_DELETED
                                                    : GIT_MODIFIED};
        if (change.kind == GIT_RENAMED)
            change.old_path = str_cut(&tracked, '\0');
        change.path = str_cut(&tracked, '\0');
        add_change(repository, change, changes);
        note_submodule(repository, summary, change.path, pending);
    }
    while (untracked.len)
        add_change(repository,
                   (GitChange){.kind = GIT_UNTRACKED, .path = str_cut(&untracked, '\0')}, changes);
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(((const GitChange *)a)->path, ((const GitChange *)b)->path);
}

bool git_changes(Arena *arena, Str root, Str base, GitChanges *changes, Error *error) {
    Git git = {arena, root};
    *changes = (GitChanges){.base = base};
    if (!git_merge_base(git, &changes->base, &changes->commit, error))
        return false;
    RepositoryList pending = {0};
    PUSH(arena, &pending, (Repository){git, .commit = changes->commit});
    for (size_t i = 0; i < pending.count; i++)
        if (!add_changes(pending.items[i], changes, &pending, error))
            return false;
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
            c = (char)strtol(str_c(arena, str_slice(written, i, i + 3)), NULL, OCTAL);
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
    Str patch;
    if (!git_run((Git){arena, root},
                 GIT_ARGUMENTS(DIFF, "--unified=0", "--inter-hunk-context=0", "--no-prefix",
                               str_c(arena, changes->commit), "--"),
                 "cannot read the added lines; adrfix never fetches, so in a partial clone run "
                 "`git diff` "
                 "against the base first",
                 &patch, error))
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
