#include "git/history.h"

#include "base/path.h"

/* A file's name may hold `[` or `*`. */
static const char *literally(Git git, Str path) {
    return str_c(git.arena, CONCAT(git.arena, STR(":(literal)"), path_or_dot(path)));
}

static void add_listed(Git git, const char *const *arguments, char separator, StrList *entries) {
    Str listing;
    if (git_run(git, arguments, "", &listing, NULL))
        while (listing.len)
            PUSH(git.arena, entries, str_cut(&listing, separator));
}

StrList git_files_at(Git git, Str commit, Str folder) {
    StrList paths = {0};
    add_listed(git,
               GIT_ARGUMENTS("ls-tree", "-r", "-z", "--name-only", str_c(git.arena, commit), "--",
                             literally(git, folder)),
               '\0', &paths);
    return paths;
}

StrList git_gained_since(Git git, StrList tips) {
    StrList paths = {0};
    EACH (const Str, tip, tips)
        add_listed(git,
                   GIT_ARGUMENTS("diff", "-z", "--name-only", "--relative", "--no-renames",
                                 "--diff-filter=A",
                                 str_c(git.arena, CONCAT(git.arena, STR("HEAD..."), *tip)), "--"),
                   '\0', &paths);
    str_list_sort_unique(&paths);
    return paths;
}

uint64_t git_arrival(Git git, Str tip, StrList paths) {
    uint64_t earliest = GIT_NEVER;
    EACH (const Str, path, paths) {
        StrList commits = {0};
        add_listed(git,
                   GIT_ARGUMENTS("rev-list", "--first-parent", str_c(git.arena, tip), "--",
                                 literally(git, *path)),
                   '\n', &commits);
        Str count = commits.count
                        ? git_ask(git, GIT_ARGUMENTS("rev-list", "--first-parent", "--count",
                                                     str_c(git.arena, LAST(commits)), "--"))
                        : (Str){0};
        if (count.len && str_to_number(count) < earliest)
            earliest = str_to_number(count);
    }
    return earliest;
}

/* The commits at which a shallow clone is cut off get the blame for all that came before. */
static StrList cut_ends(Git git) {
    StrList ends = {0};
    if (str_is(git_ask(git, GIT_ARGUMENTS("rev-parse", "--is-shallow-repository")), "true"))
        add_listed(git, GIT_ARGUMENTS("rev-list", "--max-parents=0", "--all", "HEAD", "--"), '\n',
                   &ends);
    return ends;
}

StrList git_blame(Git git, Str path) {
    StrList lines = {0};
    if (git_top(git).len)
        add_listed(git,
                   GIT_ARGUMENTS("blame", "--porcelain", "-w", "--no-textconv",
                                 "--no-ignore-revs-file", "--", str_c(git.arena, path)),
                   '\n', &lines);
    StrList ends = lines.count ? cut_ends(git) : (StrList){0};
    StrList commits = {0};
    bool opens_entry = true; /* An entry runs from its commit to its text, which follows a tab. */
    EACH (Str, line, lines) {
        bool is_text = str_at(*line, 0) == '\t';
        Str commit = str_cut(line, ' ');
        if (opens_entry)
            PUSH(git.arena, &commits,
                 str_trim_set(commit, "0").len && !str_list_has(ends, commit) ? commit : (Str){0});
        opens_entry = is_text;
    }
    return commits;
}

StrList git_ignored_in(Git git, Str folder) {
    StrList paths = {0};
    if (git_top(git).len)
        add_listed(git,
                   GIT_ARGUMENTS("ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                                 "--", literally(git, folder)),
                   '\0', &paths);
    return paths;
}
