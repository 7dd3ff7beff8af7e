#include "git/base.h"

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
    for (Str usual = STR("main master trunk"); usual.len;) {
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

bool git_merge_base(Git git, Str *base, Str *commit, Error *error) {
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
