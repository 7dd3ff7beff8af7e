#include "patch/scope.h"

#include "base/map.h"
#include "base/path.h"
#include "os/file.h"
#include "patch/seal.h"

static StrList named_paths(const Journal *journal) {
    StrList paths = {0};
    EACH (const Step, step, journal->steps)
        PUSH(journal->arena, &paths, step->path);
    EACH (const Str, folder, journal->folders)
        PUSH(journal->arena, &paths, *folder);
    return paths;
}

static bool enters_git(Str path) {
    while (path.len)
        if (str_equal_fold(str_cut(&path, '/'), STR(".git")))
            return true;
    return false;
}

/* Whether all that exists of `folder` is real folders. `seen` holds those known to be. */
static bool is_direct(Map *seen, Str folder) {
    for (; map_add(seen, folder); folder = path_folder(folder)) {
        FileKind kind = file_info(folder).kind;
        if (kind != FILE_ABSENT && kind != FILE_FOLDER)
            return false;
    }
    return true;
}

/* NULL if it has none. */
static const char *flaw_of(const Journal *journal, Map *seen, Str path) {
    Str absolute = path_join(journal->arena, journal->root, path);
    if (path.len == 0 || str_find_char(path, '\0') != NOT_FOUND ||
        !str_equal(path_relative(journal->arena, journal->root, absolute), path))
        return "is no plain path from the root";
    if (enters_git(path))
        return "belongs to git";
    if (!is_direct(seen, path_folder(absolute)))
        return "lies behind a symbolic link or a file";
    return NULL;
}

bool scope_check_paths(const Journal *journal, Error *error) {
    Map seen = {.arena = journal->arena};
    map_add(&seen, journal->root);
    StrList paths = named_paths(journal);
    EACH (const Str, path, paths) {
        const char *flaw = flaw_of(journal, &seen, *path);
        if (flaw)
            return error_set(error, ERROR_FILE, "cannot write %.*s: it %s", FMT(*path), flaw);
    }
    return true;
}

static bool is_in_reach(const Journal *journal, Scope scope, Str path) {
    Str absolute = path_join(journal->arena, journal->root, path);
    EACH (const Str, place, scope.places)
        if (path_within(absolute, *place))
            return true;
    return path_within(absolute, journal->root);
}

/* A record that was deleted since may be named too: a replacement makes no file. */
static bool replaces_record(const Map *records, const Step *step) {
    return step->kind == STEP_REPLACE &&
           (map_get(records, step->path) || !file_exists(step->target));
}

static bool refuse(const Journal *journal, Str path, const char *reason, Error *error) {
    Str stored = journal_path(journal);
    return error_set(
        error, ERROR_INTERRUPTED,
        "%.*s names %.*s, which is no record that it may change (it %s); repeat the interrupted "
        "command where it ran, with its own PATHs, or check the files that the "
        "journal names and delete it",
        FMT(stored), FMT(path), reason);
}

bool scope_check(const Journal *journal, Scope scope, Error *error) {
    Map records = {.arena = journal->arena};
    EACH (const Str, record, scope.records)
        map_add(&records, *record);
    Map seen = {.arena = journal->arena};
    map_add(&seen, journal->root);
    StrList paths = named_paths(journal);
    EACH (const Str, path, paths) {
        const char *flaw = flaw_of(journal, &seen, *path);
        if (!flaw && !map_get(&records, *path) && !is_in_reach(journal, scope, *path))
            flaw = "lies outside the root";
        if (flaw)
            return refuse(journal, *path, flaw, error);
    }
    bool only_tidies = journal->version != JOURNAL_VERSION_1 && journal->phase == PHASE_IDLE;
    if (only_tidies || seal_is_intact(journal))
        return true;
    EACH (const Step, step, journal->steps)
        if (!replaces_record(&records, step))
            return refuse(journal, step->path,
                          "would take a journal that you wrote in this very folder", error);
    return true;
}
