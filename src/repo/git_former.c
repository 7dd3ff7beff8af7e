#include "repo/git_former.h"

#include "base/path.h"
#include "git/git.h"

#define RENAMES "-z", "--raw", "--no-abbrev", "--find-renames", "--diff-filter=R", "--relative"

/* More than this many files are asked about by their folders. */
enum { MOST_PATHS = 200 };

/* Each entry is ":MODE MODE OLD-OBJECT NEW-OBJECT STATUS", then both paths. The latest wins. */
static void add_moves(Workspace *workspace, Git git, const char *const *arguments) {
    Str listing = {0};
    git_run(git, arguments, "", &listing, NULL);
    while (listing.len) {
        Str entry = str_cut(&listing, '\0');
        Str from = str_cut(&listing, '\0');
        Str to = str_cut(&listing, '\0');
        FormerFile *former = map_get(&workspace->former_files, to);
        if (!former || former->path.len || str_equal(path_folder(from), path_folder(to)))
            continue;
        str_cut(&entry, ' ');
        str_cut(&entry, ' ');
        const char *object = str_c(git.arena, str_cut(&entry, ' '));
        Str text;
        if (git_run(git, GIT_ARGUMENTS("cat-file", "blob", object), "", &text, NULL))
            *former =
                (FormerFile){str_copy(workspace->arena, from), str_copy(workspace->arena, text)};
    }
}

/* Unlike git_renames, this looks only into the commits that touch those files, which is quick. */
static void ask_git(Workspace *workspace, Git git, StrList paths) {
    static const char *const LOG[] = {
        "log",         "--max-count=1000", "--format=", "--no-show-signature",
        "--no-follow", "--full-diff",      RENAMES,     "--"};
    VEC(const char *) arguments = {0};
    EACH_IN (const char *const, argument, LOG)
        PUSH(git.arena, &arguments, *argument);
    Map named = {.arena = git.arena};
    EACH (const Str, path, paths) {
        Str name = paths.count > MOST_PATHS ? path_or_dot(path_folder(*path)) : *path;
        if (map_add(&named, name))
            PUSH(git.arena, &arguments,
                 str_c(git.arena, CONCAT(git.arena, STR(":(literal)"), name)));
    }
    PUSH(git.arena, &arguments, NULL);
    add_moves(workspace, git, GIT_ARGUMENTS("diff", "--cached", RENAMES));
    add_moves(workspace, git, arguments.items);
}

void git_former_find(Workspace *workspace, StrList paths) {
    Arena scratch = {0};
    Git git = {&scratch, workspace->root};
    StrList unknown = {0};
    workspace->former_files.arena = workspace->arena;
    EACH (const Str, path, paths) {
        if (git_former(workspace, *path))
            continue;
        *map_slot(&workspace->former_files, str_copy(workspace->arena, *path)) =
            NEW(workspace->arena, FormerFile);
        PUSH(&scratch, &unknown, *path);
    }
    if (unknown.count && git_top(git).len)
        ask_git(workspace, git, unknown);
    arena_free(&scratch);
}

const FormerFile *git_former(const Workspace *workspace, Str path) {
    return map_get(&workspace->former_files, path);
}
