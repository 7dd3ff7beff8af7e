#include "git/renames.h"

#include "base/path.h"
#include "git/git.h"

/* A dead link that is older than this has other things wrong with it too; and a long history would
 * slow every run that has one. */
#define COMMITS "--max-count=1000"
#define LISTING                                                                                    \
    "-z", "--raw", "--no-abbrev", GIT_FIND_RENAMES, "--relative", "--no-color", "--no-ext-diff"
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

/* Each entry is ":MODE MODE OLD-OBJECT NEW-OBJECT STATUS", then its paths. The latest come first,
 * and win. */
static void add_renames(Git git, const char *const *arguments, Renames *renames) {
    Str listing;
    if (!git_run_finding_renames(git, arguments, "", &listing, NULL))
        return;
    while (listing.len) {
        Str status = str_trim(str_cut(&listing, '\0'));
        str_cut(&status, ' ');
        str_cut(&status, ' ');
        Str object = str_cut(&status, ' ');
        str_cut(&status, ' ');
        char kind = str_at(status, 0);
        Str from = kind ? str_cut(&listing, '\0') : (Str){0};
        Str to = kind == 'R' || kind == 'C' ? str_cut(&listing, '\0') : (Str){0};
        if (kind != 'R')
            continue;
        if (!map_get(&renames->forwards, from) && !str_is(status, "R100"))
            map_add(&renames->edited, from);
        note(&renames->forwards, from, to);
        note(&renames->backwards, to, from);
        note(&renames->old_objects, to, object);
        note_folders(&renames->folders, from, to);
    }
}

Renames git_renames(Arena *arena, Str root, StrList paths) {
    enum { MOST_PATHS = 200 }; /* more are asked about by their folders */
    static const char *const LOG[] = {"log",         COMMITS, "--format=", "--no-show-signature",
                                      "--no-follow", LISTING};
    static const char *const ALL[] = {MARKDOWN};
    Git git = {arena, root};
    Renames renames = {{arena}, {arena}, {arena}, {arena}, {arena}};
    if (git_top(git).len == 0)
        return renames;
    VEC(const char *) arguments = {(const char **)LOG, COUNT_OF(LOG)};
    if (paths.count) {
        PUSH(arena, &arguments, "--full-diff");
        PUSH(arena, &arguments, "--");
    }
    for (size_t i = 0; !paths.count && i < COUNT_OF(ALL); i++)
        PUSH(arena, &arguments, ALL[i]);
    Map named = {.arena = arena};
    EACH (const Str, path, paths) {
        Str name = paths.count > MOST_PATHS ? path_or_dot(path_folder(*path)) : *path;
        if (map_add(&named, name))
            PUSH(arena, &arguments, str_c(arena, CONCAT(arena, STR(":(literal)"), name)));
    }
    PUSH(arena, &arguments, NULL);
    add_renames(git, GIT_ARGUMENTS("diff", "--cached", LISTING, MARKDOWN), &renames);
    add_renames(git, arguments.items, &renames);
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
