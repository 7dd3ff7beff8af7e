#include "git/renames.h"

#include "base/path.h"

/* A dead link that is older than this has other things wrong with it too; and a long history would
 * slow every run that has one. */
#define COMMITS "--max-count=1000"

enum {
    /* After so many narrow questions of a kind, one about everything is the cheaper. */
    NARROW_WALKS = 3,
    NARROW_PAIRINGS = 6,
    /* These keep a command line within Windows' limit. */
    MOST_PLACES = 32,
    LONGEST_PLACE = 100,
    COMMITS_AT_ONCE = 400,
};

typedef struct {
    Str id;         /* empty for what is staged */
    bool is_paired; /* or due to be */
    Map forwards;   /* from a path to its Rename */
    Map backwards;
} Commit;

typedef VEC(Commit *) Commits;

struct Renames {
    Git git;
    bool is_whole;    /* no place is left to ask about */
    Map places;       /* the top-level names that were walked, or are about to be */
    StrList unwalked; /* the latter */
    StrList expected; /* the paths whose commits are paired after that */
    size_t walks;
    size_t pairings;
    Map by_id;
    Commits commits; /* all that added or deleted a file */
    Map changes;     /* for each path, the Commits that did so, the latest first */
    Commits due;     /* to be paired next */
    Map folders;     /* to the Str of their next paths, as the files in them show */
};

static Commit *commit_of(Renames *renames, Str id) {
    Commit *commit = MAP_ENTRY(&renames->by_id, id, Commit);
    if (!commit->forwards.arena) {
        *commit = (Commit){id, false, {renames->git.arena}, {renames->git.arena}};
        if (id.len)
            PUSH(renames->git.arena, &renames->commits, commit);
    }
    return commit;
}

/* A folder whose files went different ways has an unset successor. */
static void note_folders(Map *folders, Str from, Str to) {
    while (str_equal(path_name(from), path_name(to)) && path_folder(from).len) {
        from = path_folder(from);
        to = path_folder(to);
        bool is_first = !map_get(folders, from);
        Str *known = MAP_ENTRY(folders, from, Str);
        *known = (is_first || str_equal(*known, to)) && to.len ? to : (Str){0};
    }
}

static void note_rename(Renames *renames, Str id, GitEntry entry) {
    if (str_at(entry.status, 0) != 'R')
        return;
    Commit *commit = commit_of(renames, id);
    bool is_edited = !str_is(entry.status, "R100");
    *MAP_ENTRY(&commit->forwards, entry.old_path, Rename) = (Rename){entry.path, is_edited};
    *MAP_ENTRY(&commit->backwards, entry.path, Rename) = (Rename){entry.old_path, is_edited};
    note_folders(&renames->folders, entry.old_path, entry.path);
}

static void make_due(Renames *renames, Commit *commit) {
    if (!commit->is_paired)
        PUSH(renames->git.arena, &renames->due, commit);
    commit->is_paired = true;
}

/* Any file that left may show where its folder went. */
static void note_arrival_or_departure(Renames *renames, Str id, GitEntry entry) {
    if (!str_among(entry.status, "A|D"))
        return;
    Commit *commit = commit_of(renames, id);
    Commits *changes = MAP_ENTRY(&renames->changes, entry.path, Commits);
    PUSH(renames->git.arena, changes, commit);
    if (str_is(entry.status, "D"))
        make_due(renames, commit);
}

/* Runs `command`, with `commits`, on the Markdown in `places`, or with none of those on all. */
static void ask(Renames *renames, const char *const *command, Commits commits, StrList places,
                void (*note)(Renames *, Str id, GitEntry)) {
    static const char *const EXTENSIONS[] = {".md", ".mdx", ".markdown"};
    Arena *arena = renames->git.arena;
    VEC(const char *) line = {0};
    for (; *command; command++)
        PUSH(arena, &line, *command);
    EACH (Commit *const, commit, commits)
        PUSH(arena, &line, str_c(arena, (*commit)->id));
    PUSH(arena, &line, "--");
    EACH_IN (const char *const, extension, EXTENSIONS) {
        Str glob = CONCAT(arena, STR("*"), str_of(*extension));
        if (!places.count)
            PUSH(arena, &line, str_c(arena, glob));
        EACH (const Str, place, places) {
            bool is_file = str_ends(*place, str_of(*extension));
            PUSH(arena, &line, str_c(arena, is_file ? *place : path_join(arena, *place, glob)));
        }
    }
    PUSH(arena, &line, NULL);
    Str listing = {0};
    if (!git_run_finding_renames(renames->git, line.items, "", &listing, NULL))
        return;
    for (Str id = STR(""); git_next_entry(&listing, &id);)
        note(renames, id, git_take_entry(&listing));
}

/* Has git find the renames in the commits that are due. The other name may be in any place. */
static void pair(Renames *renames) {
    if (renames->due.count && ++renames->pairings > NARROW_PAIRINGS)
        EACH (Commit *const, commit, renames->commits)
            make_due(renames, *commit);
    while (renames->due.count) {
        size_t count = renames->due.count < COMMITS_AT_ONCE ? renames->due.count : COMMITS_AT_ONCE;
        renames->due.count -= count;
        ask(renames, GIT_ARGUMENTS(GIT_LOG, GIT_FIND_RENAMES, "--no-walk"),
            (Commits){renames->due.items + renames->due.count, count}, (StrList){0}, note_rename);
    }
}

static Commits changes_of(const Renames *renames, Str path) {
    const Commits *changes = map_get(&renames->changes, path);
    return changes ? *changes : (Commits){0};
}

static void make_changes_due(Renames *renames, Str path) {
    Commits changes = changes_of(renames, path);
    EACH (Commit *const, commit, changes)
        make_due(renames, *commit);
}

static bool is_plain_in_a_pathspec(char c) {
    return !is_control(c) && !is_one_of(c, "*?[\\:");
}

/* Has git list the files that came and went in the places that are still unwalked. */
static void walk(Renames *renames) {
    StrList places = renames->unwalked;
    renames->unwalked = (StrList){0};
    renames->is_whole = ++renames->walks > NARROW_WALKS || places.count > MOST_PLACES;
    EACH (const Str, place, places)
        renames->is_whole |=
            !place->len || place->len > LONGEST_PLACE || !str_all(*place, is_plain_in_a_pathspec);
    ask(renames, GIT_ARGUMENTS(GIT_LOG, "--no-renames", COMMITS), (Commits){0},
        renames->is_whole ? (StrList){0} : places, note_arrival_or_departure);
    EACH (const Str, path, renames->expected)
        make_changes_due(renames, *path);
    renames->expected.count = 0;
}

Renames *renames_open(Git git) {
    Renames *renames = NEW(git.arena, Renames);
    *renames = (Renames){git,
                         .is_whole = !git_top(git).len,
                         .places = {git.arena},
                         .by_id = {git.arena},
                         .changes = {git.arena},
                         .folders = {git.arena}};
    if (!renames->is_whole)
        ask(renames, GIT_ARGUMENTS("diff", "--cached", GIT_LISTING, GIT_FIND_RENAMES), (Commits){0},
            (StrList){0}, note_rename);
    return renames;
}

void renames_expect_near(Renames *renames, Str path) {
    Str place = str_cut(&path, '/');
    if (renames->is_whole || str_is(place, "..") || map_get(&renames->places, place))
        return;
    place = str_copy(renames->git.arena, place);
    map_add(&renames->places, place);
    PUSH(renames->git.arena, &renames->unwalked, place);
}

void renames_expect(Renames *renames, Str path) {
    renames_expect_near(renames, path);
    PUSH(renames->git.arena, &renames->expected, str_copy(renames->git.arena, path));
}

static const Rename *find_in(const Commit *commit, Str path, bool is_forwards) {
    return map_get(is_forwards ? &commit->forwards : &commit->backwards, path);
}

static Rename find(Renames *renames, Str path, bool is_forwards) {
    const Rename *staged = find_in(commit_of(renames, STR("")), path, is_forwards);
    if (staged)
        return *staged;
    renames_expect_near(renames, path);
    if (renames->unwalked.count)
        walk(renames);
    if (!is_forwards)
        make_changes_due(renames, path);
    pair(renames);
    Commits changes = changes_of(renames, path);
    EACH (Commit *const, commit, changes) {
        const Rename *found = find_in(*commit, path, is_forwards);
        if (found)
            return *found;
    }
    return (Rename){0};
}

Rename renames_next(Renames *renames, Str path) {
    return find(renames, path, true);
}

Rename renames_previous(Renames *renames, Str path) {
    return find(renames, path, false);
}

Str renames_follow(Arena *arena, Renames *renames, Str path) {
    Str next = renames_next(renames, path).path;
    for (Str folder = path; !str_is_set(next) && path_has_name(folder);
         folder = path_folder(folder)) {
        const Str *moved = map_get(&renames->folders, folder);
        if (moved && str_is_set(*moved))
            next = CONCAT(arena, *moved, str_from(path, folder.len));
    }
    return next;
}
