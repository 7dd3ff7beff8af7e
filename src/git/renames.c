#include "git/renames.h"

#include "base/path.h"
#include "git/git.h"

/* A dead link that is older than this has other things wrong with it too; and a long history would
 * slow every run that has one. */
#define COMMITS "--max-count=1000"
#define LISTING "-z", "--name-status", GIT_FIND_RENAMES, "--relative", "--no-color", "--no-ext-diff"
#define MARKDOWN "--", "*.md", "*.mdx", "*.markdown"

static void note(Map *map, Str from, Str to) {
    void **slot = map_slot(map, from);
    *slot = *slot ? *slot : arena_copy(map->arena, &to, sizeof to);
}

/* A folder whose files went different ways has an unset successor. */
static void note_folders(Map *folders, Str from, Str to) {
    while (str_equal(path_name(from), path_name(to)) && path_folder(from).len) {
        from = path_folder(from);
        to = path_folder(to);
        note(folders, from, to);
        Str *known = map_get(folders, from);
        *known = str_equal(*known, to) && to.len ? *known : (Str){0};
    }
}

/* The latest come first, and win. */
static void add_renames(Git git, const char *const *arguments, Renames *renames) {
    Str listing;
    if (!git_run_finding_renames(git, arguments, "", &listing, NULL))
        return;
    while (listing.len) {
        Str status = str_trim(str_cut(&listing, '\0'));
        char kind = str_at(status, 0);
        Str from = kind ? str_cut(&listing, '\0') : (Str){0};
        Str to = kind == 'R' || kind == 'C' ? str_cut(&listing, '\0') : (Str){0};
        if (kind != 'R')
            continue;
        if (!map_get(&renames->forwards, from) && !str_is(status, "R100"))
            map_add(&renames->edited, from);
        note(&renames->forwards, from, to);
        note(&renames->backwards, to, from);
        note_folders(&renames->folders, from, to);
    }
}

Renames git_renames(Arena *arena, Str root) {
    Git git = {arena, root};
    Renames renames = {{arena}, {arena}, {arena}, {arena}};
    if (git_top(git).len == 0)
        return renames;
    add_renames(git, GIT_ARGUMENTS("diff", "--cached", LISTING, MARKDOWN), &renames);
    add_renames(
        git, GIT_ARGUMENTS("log", COMMITS, "--format=", "--no-show-signature", LISTING, MARKDOWN),
        &renames);
    return renames;
}

Str renames_next(const Map *map, Str path) {
    const Str *next = map_get(map, path);
    return next ? *next : (Str){0};
}

Str renames_follow(Arena *arena, const Renames *renames, Str path) {
    Str next = renames_next(&renames->forwards, path);
    for (Str folder = path; !str_is_set(next) && folder.len; folder = path_folder(folder)) {
        Str moved = renames_next(&renames->folders, folder);
        next = str_is_set(moved) ? CONCAT(arena, moved, str_from(path, folder.len)) : next;
    }
    return next;
}
