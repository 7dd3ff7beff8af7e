#include "git/git.h"

#include "base/buf.h"
#include "base/map.h"
#include "base/path.h"
#include "os/file.h"

enum { OCTAL = 8 };

/* Whatever the user's configuration says, the output is what the parsers below expect. */
#define DIFF                                                                                       \
    "diff", "--no-ext-diff", "--no-textconv", "--no-color", "--relative", GIT_FIND_RENAMES,        \
        "--submodule=short"

typedef struct {
    Str name;
    uint64_t distance; /* the commits that HEAD has and it lacks */
    StrList copies;    /* all that were weighed */
} Nearest;

/* Empty if there is none. */
static Str commit_named(Git git, Str name) {
    if (str_at(name, 0) == '-')
        return (Str){0};
    const char *peeled = str_c(git.arena, str_format(git.arena, "%.*s^{commit}", FMT(name)));
    return git_ask(git, GIT_ARGUMENTS("rev-parse", "--verify", "--quiet", peeled));
}

/* Any copy of a branch may be stale, and would pass other people's commits off as changes.
 * False if the branch has no copy. */
static bool weigh_copies(Git git, Str branch, Nearest *nearest) {
    static const struct {
        const char *before;
        const char *after;
    } COPIES[] = {{"", ""}, {"origin/", ""}, {"upstream/", ""}, {"", "@{upstream}"}};
    bool exists = false;
    for (size_t i = 0; i < COUNT_OF(COPIES); i++) {
        Str name =
            str_format(git.arena, "%s%.*s%s", COPIES[i].before, FMT(branch), COPIES[i].after);
        const char *excluded = str_c(git.arena, str_format(git.arena, "^%.*s", FMT(name)));
        Str count = git_ask(git, GIT_ARGUMENTS("rev-list", "--count", "HEAD", excluded, "--"));
        if (count.len && (!nearest->name.len || str_to_number(count) < nearest->distance))
            *nearest = (Nearest){name, str_to_number(count), nearest->copies};
        if (count.len)
            PUSH(git.arena, &nearest->copies, name);
        exists |= count.len > 0;
    }
    return exists;
}

/* origin/HEAD outlives the renaming of its branch, so a usual name competes with it. */
static Nearest main_branch(Git git) {
    Nearest nearest = {0};
    Str target = git_ask(git, GIT_ARGUMENTS("symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"));
    Str declared = str_from(target, STR("refs/remotes/origin/").len);
    bool is_known = declared.len && weigh_copies(git, declared, &nearest);
    for (Str usual = STR(GIT_USUAL_BRANCHES); usual.len;) {
        Str branch = str_cut(&usual, ' ');
        if (str_equal(branch, declared) ? is_known : weigh_copies(git, branch, &nearest))
            break;
    }
    return nearest;
}

static bool check_repository(Git git, Error *error) {
    Str top = git_top(git);
    Str problem = top.len ? str_format(git.arena, "git refuses to read %.*s", FMT(top))
                          : STR("finding changes needs a git repository, and this is not one");
    Str is_shallow;
    if (!git_run(git, GIT_ARGUMENTS("rev-parse", "--is-shallow-repository"),
                 str_c(git.arena, problem), &is_shallow, error))
        return false;
    return !str_starts(is_shallow, STR("true")) ||
           error_set(error, ERROR_GIT,
                     "this is a shallow clone, so the merge base is not known; run `git "
                     "fetch --unshallow`, or check out with `fetch-depth: 0`");
}

static bool fail_unknown(Str base, Error *error) {
    return error_set(error, ERROR_GIT,
                     "git knows no commit `%.*s`; fetch it, or give another --base", FMT(base));
}

bool git_base_tips(Git git, Str base, StrList *tips, Error *error) {
    *tips = (StrList){0};
    StrList names = base.len           ? (StrList){&base, 1}
                    : git_top(git).len ? main_branch(git).copies
                                       : (StrList){0};
    for (size_t i = names.count; i-- > 0;) {
        Str tip = commit_named(git, names.items[i]);
        if (tip.len && !str_list_has(*tips, tip))
            PUSH(git.arena, tips, tip);
    }
    return tips->count || !base.len || fail_unknown(base, error);
}

/* An empty `*base` becomes the main branch. */
static bool find_merge_base(Git git, Str *base, Str *commit, Error *error) {
    if (!check_repository(git, error))
        return false;
    *base = base->len ? *base : main_branch(git).name;
    if (!base->len)
        return error_set(error, ERROR_GIT,
                         "found no main branch to compare with; name one with --base REF");
    Str tip = commit_named(git, *base);
    if (!tip.len)
        return fail_unknown(*base, error);
    Str problem = str_format(git.arena, "HEAD and `%.*s` have no common history", FMT(*base));
    if (!git_run(git, GIT_ARGUMENTS("merge-base", str_c(git.arena, tip), "HEAD"),
                 str_c(git.arena, problem), commit, error))
        return false;
    *commit = str_trim(*commit);
    return true;
}

/* A checkout that is only behind has changed nothing. If the commit that the base recorded is not
 * at hand, or there is none, all files count as new. */
static Str submodule_base(Git git, Str recorded) {
    Str commit = git_ask(git, GIT_ARGUMENTS("merge-base", str_c(git.arena, recorded), "HEAD"));
    return commit.len ? commit
                      : git_ask(git, GIT_ARGUMENTS("hash-object", "-t", "tree", "/dev/null"));
}

/* `path` is the repository's from the root: empty, or a submodule's. */
static bool add_changes(Git git, Str path, Str commit, GitChanges *changes, Error *error) {
    Arena *arena = git.arena;
    const char *problem =
        str_c(git.arena, str_format(git.arena, "cannot find the changes in %.*s", FMT(git.folder)));
    Str tracked;
    Str untracked;
    if (!git_run(git, GIT_ARGUMENTS("ls-files", "-z", "--others", "--exclude-standard"), problem,
                 &untracked, error) ||
        !git_run_finding_renames(git,
                                 GIT_ARGUMENTS(DIFF, "--raw", "--no-abbrev",
                                               "--ignore-submodules=none", "-z",
                                               str_c(git.arena, commit), "--"),
                                 problem, &tracked, error))
        return false;
    while (tracked.len) {
        GitEntry entry = git_take_entry(&tracked);
        GitChange change = {str_is(entry.status, "D") ? GIT_DELETED : GIT_MODIFIED,
                            path_join(arena, path, entry.path), .in_submodule = path.len > 0};
        if (entry.old_path.len) {
            change.kind = GIT_RENAMED;
            change.old_path = path_join(arena, path, entry.old_path);
        }
        PUSH(arena, &changes->files, change);
        Git inner = {arena, path_join(arena, git.folder, entry.path)};
        if (entry.is_submodule && file_exists(path_join(arena, inner.folder, STR(".git"))) &&
            !add_changes(inner, change.path, submodule_base(inner, entry.old_object), changes,
                         error))
            return false;
    }
    while (untracked.len)
        PUSH(arena, &changes->files,
             (GitChange){GIT_UNTRACKED, path_join(arena, path, str_cut(&untracked, '\0')),
                         .in_submodule = path.len > 0});
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return str_compare(((const GitChange *)a)->path, ((const GitChange *)b)->path);
}

bool git_changes(Arena *arena, Str root, Str base, GitChanges *changes, Error *error) {
    Git git = {arena, root};
    *changes = (GitChanges){.base = base};
    if (!find_merge_base(git, &changes->base, &changes->commit, error) ||
        !add_changes(git, (Str){0}, changes->commit, changes, error))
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
                 "`git diff` against the base first",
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
