#include "patch/writer.h"

#include "base/map.h"
#include "base/path.h"
#include "os/disk.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/signals.h"
#include "patch/journal.h"

/* The part of a write that changes no file of the user's: from changes to steps that are ready. */
typedef struct {
    Journal journal;
    FileChangeList changes;
    VEC(const FileChange *) causes; /* of each step that has temporary files */
    StrList missing_folders;        /* from the root; each after those that hold it */
} Staging;

static bool takes_step(const FileChange *change, StepKind kind) {
    if (kind == STEP_REPLACE)
        return change->kind == CHANGE_MODIFY && change->splices.count > 0;
    return kind == STEP_CREATE ? change_makes_file(change) : change->kind == CHANGE_RENAME;
}

/* The whole old text. Fails if the file is no longer the one that was read. */
static bool read_old(Arena *arena, Str root, const FileChange *change, Str *old, Error *error) {
    *old = STR("");
    return change->kind == CHANGE_CREATE ||
           file_read_again(arena, root, change_source(change), change->old, old, error);
}

static Str absolute(const Journal *journal, Str path) {
    return path_join(journal->arena, journal->root, path);
}

static bool add_step(Staging *staging, StepKind kind, const FileChange *change, Error *error) {
    Arena scratch = {0};
    Journal *journal = &staging->journal;
    Str old;
    bool ok = read_old(&scratch, journal->root, change, &old, error);
    if (ok) {
        Str before = kind == STEP_CREATE ? STR("") : old;
        Str after = kind == STEP_REMOVE ? STR("") : splices_apply(&scratch, old, change->splices);
        if (kind != STEP_REPLACE || !str_equal(before, after)) {
            journal_add(journal, kind, kind == STEP_REMOVE ? change->old_path : change->path,
                        str_hash(before), str_hash(after));
            PUSH(journal->arena, &staging->causes, change);
        }
    }
    arena_free(&scratch);
    return ok;
}

typedef struct {
    Str old_name;
    Str path;
} NewCase;

typedef VEC(NewCase) NewCaseList;

/* Where the file system ignores letter case, the parts of a new path may be those of the old one.
 * Each of them then only changes its case. Returns whether all do. */
static bool find_recasings(const Journal *journal, const FileChange *change, Map *seen,
                           NewCaseList *recasings) {
    Str old = change->old_path;
    Str now = change->path;
    while (old.len && now.len) {
        Str old_name = str_cut(&old, '/');
        Str name = str_cut(&now, '/');
        if (str_equal(old_name, name))
            continue;
        Str path = str_slice(change->path, 0, span_of(change->path, name).end);
        Str target = absolute(journal, path);
        Str former = path_join(journal->arena, path_folder(target), old_name);
        if (!file_is_same(file_info(former), file_info(target)) || folder_lists(target))
            return false;
        if (map_add(seen, path))
            PUSH(journal->arena, recasings, (NewCase){old_name, path});
    }
    return !old.len && !now.len;
}

/* A rename that only changes the case becomes an edit under the old name. */
static NewCaseList take_recasings(Staging *staging) {
    Arena *arena = staging->journal.arena;
    NewCaseList recasings = {0};
    Map seen = {.arena = arena};
    FREEZE(arena, &staging->changes);
    EACH (FileChange, change, staging->changes)
        if (change->kind == CHANGE_RENAME &&
            find_recasings(&staging->journal, change, &seen, &recasings))
            *change = (FileChange){change->old_path, change->old, change->splices};
    return recasings;
}

static bool is_taken(Str path) {
    return file_info(path).kind != FILE_ABSENT;
}

static bool check_names_are_free(const Journal *journal, Error *error) {
    Map named = {.arena = journal->arena};
    EACH (const Step, step, journal->steps) {
        if (step->kind == STEP_CREATE && is_taken(step->target))
            return error_set(error, ERROR_FILE, "cannot create %.*s: it exists", FMT(step->path));
        if (!map_add(&named, step->path))
            return error_set(error, ERROR_USAGE, "cannot write %.*s twice at once",
                             FMT(step->path));
    }
    return true;
}

static void add_folders(Staging *staging, const FileChange *change) {
    Journal *journal = &staging->journal;
    for (Str folder = path_folder(change->path); folder.len && !is_taken(absolute(journal, folder));
         folder = path_folder(folder)) {
        PUSH(journal->arena, &staging->missing_folders, folder);
        PUSH(journal->arena, &journal->folders, folder);
    }
    if (change->kind != CHANGE_RENAME)
        return;
    /* As in git, a folder goes with its last file. One above the root is never empty. */
    for (Str folder = path_folder(change->old_path);
         folder.len && !path_within(change->path, folder) && !str_is(path_name(folder), "..");
         folder = path_folder(folder))
        PUSH(journal->arena, &journal->folders, folder);
}

/* Fills the journal from the changes, or refuses them. Writes nothing. */
static bool staging_plan(Staging *staging, Error *error) {
    Journal *journal = &staging->journal;
    NewCaseList recasings = take_recasings(staging);
    /* Creations come first: they are the likeliest to fail, and a renamed file must keep a name. */
    static const StepKind ORDER[] = {STEP_CREATE, STEP_REPLACE, STEP_REMOVE};
    EACH_IN (const StepKind, kind, ORDER)
        EACH (const FileChange, change, staging->changes)
            if (takes_step(change, *kind) && !add_step(staging, *kind, change, error))
                return false;
    EACH (const NewCase, recasing, recasings)
        journal_add_recasing(journal, recasing->old_name, recasing->path);
    if (!scope_check_paths(journal, error) || !check_names_are_free(journal, error))
        return false;
    EACH (const FileChange, change, staging->changes)
        if (change_makes_file(change))
            add_folders(staging, change);
    str_list_sort_unique(&staging->missing_folders);
    str_list_sort_unique(&journal->folders);
    return true;
}

static bool check_source(Str source, const FileChange *change, Error *error) {
    Str shown = change_source(change);
    FileKind kind = file_info(source).kind;
    if (kind == FILE_ABSENT || (change->splices.count > 0 && !disk_may_write(source)))
        return error_from_errno(error, "write", shown);
    return kind == FILE_REGULAR ||
           error_set(error, ERROR_FILE, "cannot write %.*s: it is no regular file", FMT(shown));
}

static bool write_temporaries(Arena *scratch, Str root, const Step *step, const FileChange *change,
                              Error *error) {
    if (step->kind == STEP_REMOVE)
        return disk_create(step->staged, STR(""), error);
    bool is_new = change->kind == CHANGE_CREATE;
    Str source = path_join(scratch, root, change_source(change));
    Str old;
    if ((!is_new && !check_source(source, change, error)) ||
        !read_old(scratch, root, change, &old, error))
        return false;
    Str text = splices_apply(scratch, old, change->splices);
    bool ok = (is_new ? disk_create(step->staged, text, error)
                      : disk_create_like(step->staged, text, source, error)) &&
              (step->kind == STEP_CREATE ? disk_create(step->backup, STR(""), error)
                                         : disk_back_up(source, step->backup, old, error));
    if (!ok && error)
        error_reword(error, "%.*s cannot be written: %.*s", FMT(step->path), FMT(error->message));
    return ok;
}

static bool is_temporary(Str name) {
    Str middle = str_from(name, STR(TEMPORARY_PREFIX).len);
    size_t digits = str_skip_set(middle, 0, "0123456789abcdef-");
    return str_starts(name, STR(TEMPORARY_PREFIX)) && digits > 0 &&
           str_among(str_from(middle, digits), ".new|.old");
}

static bool fail_other_write(const Journal *journal, Str folder, Str name, Error *error) {
    for (Str root = folder; path_has_name(root); root = path_folder(root))
        if (!str_equal(root, journal->root) && recovery_is_pending(root))
            return error_set(error, ERROR_INTERRUPTED,
                             "another write is running or was interrupted in %.*s, and has files "
                             "in %.*s; end it with `adrfix --write` there first",
                             FMT(root), FMT(folder));
    return error_set(error, ERROR_INTERRUPTED,
                     "%.*s/%.*s belongs to another write; end that with `adrfix --write` where it "
                     "ran. If its journal is gone, compare the .adrfix-*.old and .new files with "
                     "the records beside them, and delete them",
                     FMT(folder), FMT(name));
}

/* The lock covers one root, but a folder can be reached from several. */
static bool check_no_other_write(const Journal *journal, Str folder, Error *error) {
    Arena scratch = {0};
    FolderListing listing;
    Str own = journal_temporary_prefix(journal);
    bool ok = folder_read(&scratch, folder, &listing, error);
    EACH (const FolderEntry, entry, listing)
        if (ok && is_temporary(entry->name) && !str_starts(entry->name, own))
            ok = fail_other_write(journal, folder, entry->name, error);
    arena_free(&scratch);
    return ok;
}

/* That no other write has temporary files here, and every file is still as it was read. In this
 * order, of two writes at once at least one sees the other's files or their result. */
static bool staging_check(const Staging *staging, Error *error) {
    const Journal *journal = &staging->journal;
    Map seen = {.arena = journal->arena};
    EACH (const FileChange, change, staging->changes) {
        Str folders[] = {path_folder(change_source(change)), path_folder(change->path)};
        EACH_IN (const Str, folder, folders)
            if (map_add(&seen, *folder) &&
                !check_no_other_write(journal, absolute(journal, *folder), error))
                return false;
    }
    bool same = true;
    for (size_t i = 0; same && i < staging->changes.count; i++) {
        Arena scratch = {0};
        same = read_old(&scratch, journal->root, &staging->changes.items[i], &(Str){0}, error);
        arena_free(&scratch);
    }
    return same;
}

static bool check_not_stopped(const HeldSignals *held, Error *error) {
    return !signals_ask_to_stop(held) || error_set(error, ERROR_TRY_AGAIN, "interrupted");
}

static bool prepare(const Staging *staging, Progress progress, const HeldSignals *held,
                    Error *error) {
    const Journal *journal = &staging->journal;
    Str files[] = {seal_path(journal), journal_path(journal)};
    Str root[] = {journal->root};
    if (!disk_flush((StrList){files, COUNT_OF(files)}, (StrList){root, 1}, error))
        return false;
    EACH (const Str, folder, staging->missing_folders)
        if (!disk_create_folder(absolute(journal, *folder), error))
            return false;
    StrList staged = {0};
    for (size_t i = 0; i < staging->causes.count; i++) {
        progress_report(progress, i, journal->steps.count);
        Arena scratch = {0};
        bool ok = check_not_stopped(held, error) &&
                  write_temporaries(&scratch, journal->root, &journal->steps.items[i],
                                    staging->causes.items[i], error);
        arena_free(&scratch);
        if (!ok)
            return false;
        PUSH(journal->arena, &staged, journal->steps.items[i].staged);
    }
    return disk_flush(staged, journal_touched_folders(journal), error) &&
           staging_check(staging, error) && check_not_stopped(held, error);
}

static bool commit(Journal *journal, Error *error) {
    if (!journal_enter(journal, PHASE_COMMITTED, error) ||
        !disk_flush((StrList){0}, (StrList){&journal->root, 1}, error))
        return false;
    EACH (const Step, step, journal->steps)
        if (!step_take(step, error))
            return false;
    return disk_flush((StrList){0}, journal_touched_folders(journal), error);
}

static bool begin(Staging *staging, Error *error) {
    Journal *journal = &staging->journal;
    if (recovery_is_pending(journal->root))
        return error_set(error, ERROR_INTERRUPTED,
                         "an interrupted write is pending in %.*s; `adrfix --write` will end it",
                         FMT(journal->root));
    if (!seal_create(journal, error))
        return false;
    if (staging_plan(staging, error) &&
        disk_create(journal_path(journal), journal_format(journal), error))
        return true;
    disk_remove(seal_path(journal), NULL);
    return false;
}

static bool transact(Staging *staging, Progress progress, const HeldSignals *held, Error *error) {
    if (!begin(staging, error))
        return false;
    Journal *journal = &staging->journal;
    Error second = {0};
    bool ok = prepare(staging, progress, held, error) && commit(journal, error);
    if (ok) /* If tidying fails the write still stands, and the journal tells the next run. */
        recovery_tidy(journal, NULL);
    else if (!recovery_undo(journal, &second) && error)
        error_reword(error,
                     "%.*s; undoing the write failed too (%.*s), so run `adrfix --write` again",
                     FMT(error->message), FMT(second.message));
    error_free(&second);
    return ok;
}

bool writer_apply(Str root, FileChangeList changes, Progress progress, Error *error) {
    bool has_work = false;
    EACH (const FileChange, change, changes)
        has_work |= takes_step(change, STEP_CREATE) || takes_step(change, STEP_REPLACE);
    if (!has_work)
        return true;
    Arena arena = {0};
    const HeldSignals *held = signals_hold(&arena); /* until the tree is tidy again */
    Staging staging = {.journal = {&arena, root}, .changes = changes};
    bool ok = transact(&staging, progress, held, error);
    signals_release(held);
    arena_free(&arena);
    return ok;
}
