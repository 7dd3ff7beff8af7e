#include "git/git.h"

#include "base/buf.h"
#include "base/path.h"
#include "git/renames.h"

/* A file's name may hold `[` or `*`. */
static const char *literally(Git git, Str path) {
    return str_c(git.arena, CONCAT(git.arena, STR(":(literal)"), path_or_dot(path)));
}

StrList git_files_at(Git git, Str commit, Str folder) {
    return git_list(git,
                    GIT_ARGUMENTS("ls-tree", "-r", "-z", "--name-only", str_c(git.arena, commit),
                                  "--", literally(git, folder)),
                    '\0');
}

StrList git_added_on_branches(Git git, Str folder) {
    return git_list(git,
                    GIT_ARGUMENTS("log", "-z", "--format=", "--name-only", "--relative",
                                  "--no-renames", "--no-show-signature", "--diff-filter=A",
                                  "--branches", "--remotes", "--not", "HEAD", "--",
                                  literally(git, folder)),
                    '\0');
}

StrList git_removed_from(Git git, Str folder) {
    return git_list(git,
                    GIT_ARGUMENTS("log", "-z", "--format=", "--name-only", "--relative",
                                  "--no-renames", "--no-show-signature", "--no-follow",
                                  "--diff-filter=D", "HEAD", "--", literally(git, folder)),
                    '\0');
}

StrList git_staged_renames(Git git) {
    Str listing = {0};
    if (git_top(git).len)
        git_run_finding_renames(git,
                                GIT_ARGUMENTS("diff", "--cached", "-z", "--name-only", "--relative",
                                              GIT_FIND_RENAMES, "--diff-filter=R"),
                                "", &listing, NULL);
    StrList paths = {0};
    while (listing.len)
        PUSH(git.arena, &paths, str_cut(&listing, '\0'));
    return paths;
}

StrList git_gained_since(Git git, StrList tips) {
    StrList paths = {0};
    EACH (const Str, tip, tips) {
        const char *range = str_c(git.arena, CONCAT(git.arena, STR("HEAD..."), *tip));
        StrList added = git_list(git,
                                 GIT_ARGUMENTS("diff", "-z", "--name-only", "--relative",
                                               "--no-renames", "--diff-filter=A", range, "--"),
                                 '\0');
        EACH (const Str, path, added)
            PUSH(git.arena, &paths, *path);
    }
    str_list_sort_unique(&paths);
    return paths;
}

Map git_arrivals(Git git, Str tip, Str folder) {
    /* Each commit gives a `/`, which no path can be, and then a line break and its paths. */
    StrList words =
        git_list(git,
                 GIT_ARGUMENTS("-c", "log.diffMerges=separate", "log", "-z", "--format=tformat:/",
                               "--name-only", "--relative", "--no-renames", "--no-show-signature",
                               "--no-follow", "--root", "--first-parent", "-m", "--reverse",
                               str_c(git.arena, tip), "--", literally(git, folder)),
                 '\0');
    Map arrivals = {git.arena};
    uint64_t commits = 0;
    EACH (const Str, word, words) {
        Str path = str_from(*word, word > words.items && str_is(word[-1], "/"));
        if (str_is(*word, "/"))
            commits++;
        else if (!map_get(&arrivals, path))
            *MAP_ENTRY(&arrivals, path, uint64_t) = commits;
    }
    return arrivals;
}

/* With all lines for context, each commit's patch is the whole text. Gives the earliest of the
 * commits, if that created the file. */
static Str add_versions(Git git, const char *tip, Str path, Arena *arena, StrList *texts) {
    Str log = {0};
    git_run(git,
            GIT_ARGUMENTS("-c", "diff.suppressBlankEmpty=false", "log", "--max-count=50",
                          "--format=commit %H", "--no-show-signature", "--no-follow",
                          "--no-renames", "--remove-empty", "--root", "--patch",
                          "--unified=1000000", "--no-color", "--no-ext-diff", "--no-textconv", tip,
                          "--", literally(git, path)),
            "", &log, NULL);
    Str commit = {0};
    Str first = {0};
    while (log.len) {
        Str header = str_cut(&log, '\n');
        if (str_starts(header, STR("commit ")))
            commit = str_from(header, STR("commit ").len);
        if (str_starts(header, STR("new file mode")))
            first = commit;
        if (!str_starts(header, STR("@@")))
            continue;
        Buf text = {.arena = git.arena};
        while (is_one_of(str_at(log, 0), " +-\\")) {
            Str line = str_cut(&log, '\n');
            if (is_one_of(line.data[0], " +")) {
                buf_add(&text, str_from(line, 1));
                buf_add_char(&text, '\n');
            }
        }
        PUSH(arena, texts, str_copy(arena, buf_str(&text)));
    }
    return first;
}

/* What the commit renamed to `path`; else empty. */
static Str renamed_in(Git git, Str commit, Str path) {
    Str listing = {0};
    git_run_finding_renames(git,
                            GIT_ARGUMENTS("diff-tree", "-r", "-z", "--no-commit-id", "--relative",
                                          GIT_FIND_RENAMES, str_c(git.arena, commit), "--", "*.md",
                                          "*.mdx", "*.markdown"),
                            "", &listing, NULL);
    while (listing.len) {
        GitEntry entry = git_take_entry(&listing);
        if (str_equal(entry.path, path))
            return entry.old_path;
    }
    return (Str){0};
}

/* `--follow` would go on through all that came before the file's first commit. */
StrList git_versions(Git git, Str path) {
    Arena scratch = {0};
    Git asking = {&scratch, git.folder};
    StrList texts = {0};
    const char *tip = "HEAD";
    for (int i = 0; i < RENAMES_IN_A_ROW && path.len && git_top(asking).len; i++) {
        Str first = add_versions(asking, tip, path, git.arena, &texts);
        if (!first.len)
            break;
        path = renamed_in(asking, first, path);
        tip = str_c(&scratch, CONCAT(&scratch, first, STR("^")));
    }
    arena_free(&scratch);
    return texts;
}

/* A forge takes the name of a branch that is gone for the default one's. */
StrList git_default_branches(Git git) {
    StrList branches = git_list(
        git, GIT_ARGUMENTS("for-each-ref", "--format=%(refname:lstrip=3)", "refs/remotes/origin"),
        '\n');
    Str declared = git_ask(git, GIT_ARGUMENTS("for-each-ref", "--format=%(symref:lstrip=3)",
                                              "refs/remotes/origin/HEAD"));
    StrList names = {0};
    PUSH(git.arena, &names, STR("HEAD"));
    PUSH(git.arena, &names, declared);
    for (Str usual = STR(GIT_USUAL_BRANCHES); usual.len;) {
        Str name = str_cut(&usual, ' ');
        if (!declared.len || !str_list_has(branches, name))
            PUSH(git.arena, &names, name);
    }
    return names;
}

StrList git_ignored_in(Git git, Str folder) {
    return git_list(git,
                    GIT_ARGUMENTS("ls-files", "-z", "--others", "--ignored", "--exclude-standard",
                                  "--", literally(git, folder)),
                    '\0');
}

bool git_grep_index(Git git, Str pattern, Str *lines) {
    /* To ask for a file that a partial clone lacks would fetch it. */
    if (!git_run(git,
                 GIT_ARGUMENTS("rev-list", "--objects", "--no-object-names", "--missing=print",
                               "--no-walk", "HEAD"),
                 "", lines, NULL) ||
        str_has_any(*lines, "?"))
        return false;
    Error error = {0};
    /* It also fails where nothing matches, but then in silence. */
    bool ok = git_run(git,
                      GIT_ARGUMENTS("grep", "--cached", "-znIE", "--no-color", "--no-column",
                                    "--no-full-name", "--no-recurse-submodules",
                                    str_c(git.arena, pattern)),
                      "", lines, &error) ||
              !error.message.len;
    error_free(&error);
    return ok;
}
