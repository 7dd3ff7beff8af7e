#include "git/git.h"

#include <errno.h>

#include "base/path.h"
#include "os/file.h"
#include "os/process.h"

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

Str git_top(Git git) {
    for (Str folder = git.folder;; folder = path_folder(folder)) {
        if (folder.len && file_exists(path_join(git.arena, folder, STR(".git"))))
            return folder;
        if (!path_has_name(folder))
            return (Str){0};
    }
}

/* True of a work tree that has no `.git`, which only the variables can tie to its repository. */
static bool needs_variables(Git git, StrList variables) {
    Str top = git_top(git);
    EACH (const Str, entry, variables) {
        Str named = *entry;
        if (str_is(str_cut(&named, '='), "GIT_WORK_TREE") &&
            file_real_path(git.arena, path_from_system(git.arena, named), &named, NULL) &&
            path_within(git.folder, named) && named.len > top.len)
            return true;
    }
    return !top.len;
}

static StrList environment(Git git) {
    StrList all = process_environment(git.arena);
    bool needed = needs_variables(git, all);
    StrList kept = {0};
    EACH (const Str, entry, all) {
        Str value = *entry;
        Str name = str_cut(&value, '=');
        if (str_among(name, OPTION_VARIABLES "|" OFFLINE_VARIABLES) ||
            (!needed && str_among(name, REPOSITORY_VARIABLES)))
            continue;
        /* A relative path would mean something else after -C. */
        bool is_path = str_among(name, "GIT_DIR|GIT_WORK_TREE|GIT_INDEX_FILE") &&
                       file_real_path(git.arena, path_from_system(git.arena, value), &value, NULL);
        PUSH(git.arena, &kept, is_path ? CONCAT(git.arena, name, STR("="), value) : *entry);
    }
    EACH_IN (const char *const, entry, OFFLINE)
        PUSH(git.arena, &kept, str_of(*entry));
    return kept;
}

static StrList command_line(Git git, const char *const *arguments) {
    /* Listing files must not start a monitor that the repository's configuration names. */
    const char *const *start =
        GIT_ARGUMENTS("git", "--no-optional-locks", "-C", str_c(git.arena, git.folder), "-c",
                      "core.quotepath=off", "-c", "core.fsmonitor=");
    StrList line = {0};
    for (; *start; start++)
        PUSH(git.arena, &line, str_of(*start));
    for (; *arguments; arguments++)
        PUSH(git.arena, &line, str_of(*arguments));
    return line;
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
    ProcessResult result;
    bool has_run =
        process_capture(git.arena, command_line(git, arguments), environment(git), &result);
    *output = result.output;
    if (!has_run)
        return error_set(error, ERROR_GIT, "cannot run git, which finds the changes: %s",
                         strerror(errno));
    if (result.succeeded)
        return true;
    Str words = on_one_line(git.arena, result.messages);
    return error_set(error, ERROR_GIT, "%s%s%.*s", problem, words.len ? "; git says: " : "",
                     FMT(words));
}

bool git_run_finding_renames(Git git, const char *const *arguments, const char *problem,
                             Str *output, Error *error) {
    if (git_run(git, arguments, problem, output, NULL))
        return true;
    VEC(const char *) exact = {0};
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

StrList git_list(Git git, const char *const *arguments, char separator) {
    StrList entries = {0};
    Str listing;
    if (git_run(git, arguments, "", &listing, NULL))
        while (listing.len)
            PUSH(git.arena, &entries, str_cut(&listing, separator));
    return entries;
}

/* Each entry is ":OLD-MODE NEW-MODE OLD-OBJECT NEW-OBJECT STATUS", then its paths. */
GitEntry git_take_entry(Str *listing) {
    Str summary = str_trim(str_cut(listing, '\0'));
    GitEntry entry = {0};
    str_cut(&summary, ' ');
    entry.is_submodule = str_is(str_cut(&summary, ' '), GIT_SUBMODULE_MODE);
    entry.old_object = str_cut(&summary, ' ');
    entry.object = str_cut(&summary, ' ');
    entry.status = summary;
    if (is_one_of(str_at(summary, 0), "RC"))
        entry.old_path = str_cut(listing, '\0');
    entry.path = summary.len ? str_cut(listing, '\0') : (Str){0};
    return entry;
}

bool git_next_entry(Str *listing, Str *commit) {
    while (listing->len && !is_one_of(listing->data[0], "\n:"))
        *commit = str_cut(listing, '\0');
    return listing->len;
}
