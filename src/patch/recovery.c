#include "patch/recovery.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "patch/disk.h"

enum { LARGEST_FILE = 64 * 1024 * 1024 };

/* A symbolic link never qualifies: renaming it would plant it in place of a record. */
static bool holds(Str path, uint64_t hash) {
    Arena scratch = {0};
    struct stat info;
    Str content;
    bool same = lstat(path.data, &info) == 0 && S_ISREG(info.st_mode) &&
                file_read(&scratch, path, LARGEST_FILE, &content, NULL) &&
                str_hash(content) == hash;
    arena_free(&scratch);
    return same;
}

static bool was_replaced(const JournalEntry *entry) {
    return file_exists(entry->backup) && !file_exists(entry->staged) &&
           !holds(entry->target, entry->old_hash);
}

bool recovery_tidy(const Journal *journal, Error *error) {
    /* The backup goes first: one without its staged file would mean "replaced". */
    EACH (const JournalEntry, entry, journal->entries)
        if (!disk_remove(entry->backup, error) || !disk_remove(entry->staged, error))
            return false;
    return disk_remove(journal->tentative, error) && disk_remove(journal->committed, error);
}

bool recovery_undo(const Journal *journal, Error *error) {
    EACH (const JournalEntry, entry, journal->entries)
        if (was_replaced(entry) &&
            !(holds(entry->target, entry->new_hash) && holds(entry->backup, entry->old_hash)))
            return error_set(
                error, ERROR_INTERRUPTED,
                "a write was interrupted, and since then records changed so that it can be "
                "neither finished nor undone. Check %s against its old text in %s, then "
                "delete .adrfix-journal* and the .adrfix-*.old and .new files",
                entry->path.data, entry->backup.data);
    if (file_exists(journal->committed) &&
        !disk_rename(journal->committed, journal->tentative, error))
        return false;
    bool restored = false;
    EACH (const JournalEntry, entry, journal->entries) {
        if (!was_replaced(entry))
            continue;
        if (!disk_rename(entry->backup, entry->target, error))
            return false;
        restored = true;
    }
    return (!restored || disk_flush((StrList){0}, journal_folders(journal), error)) &&
           recovery_tidy(journal, error);
}

/* Links move between files, so finishing around a file that was edited or reverted could remove
 * a link from one record that never arrived in the other. */
static bool can_finish(const Journal *journal) {
    bool any_waiting = false;
    bool any_reverted = false;
    EACH (const JournalEntry, entry, journal->entries) {
        bool waiting = file_exists(entry->staged);
        bool is_old = holds(entry->target, entry->old_hash);
        if (waiting && !(is_old && holds(entry->staged, entry->new_hash)))
            return false;
        any_waiting |= waiting;
        any_reverted |= !waiting && is_old;
    }
    return !(any_waiting && any_reverted);
}

static bool finish(const Journal *journal, Error *error) {
    EACH (const JournalEntry, entry, journal->entries)
        if (file_exists(entry->staged) && !disk_rename(entry->staged, entry->target, error))
            return false;
    return disk_flush((StrList){0}, journal_folders(journal), error) &&
           recovery_tidy(journal, error);
}

/* A record that was deleted since may be named too, if its folder really lies in the root. */
static bool is_allowed(const Journal *journal, const Map *records, const JournalEntry *entry) {
    if (map_get(records, entry->path))
        return true;
    Str folder = str_copy(journal->arena, path_folder(entry->target));
    Str real = folder;
    return !file_exists(entry->target) && path_within(folder, journal->root) &&
           (!file_real_path(journal->arena, folder, &real, NULL) || str_equal(real, folder));
}

static bool recover(Journal *journal, StrList records, Error *error) {
    bool committed = file_exists(journal->committed);
    Str path = committed ? journal->committed : journal->tentative;
    Str text;
    if (!file_read(journal->arena, path, LARGEST_FILE, &text, NULL))
        return error_from_errno(error, "read", path);
    if (!journal_parse(journal, text)) {
        /* Killed while writing the journal itself, before any other file was made. */
        if (!committed && journal_is_ours(text))
            return disk_remove(path, error);
        return error_set(error, ERROR_INTERRUPTED,
                         "%s is damaged or from a newer adrfix; check the records, then delete it",
                         path.data);
    }
    Map allowed = {.arena = journal->arena};
    EACH (const Str, record, records)
        map_add(&allowed, *record);
    EACH (const JournalEntry, entry, journal->entries)
        if (!is_allowed(journal, &allowed, entry))
            return error_set(
                error, ERROR_INTERRUPTED,
                "%s names %s, which is no record; repeat the interrupted command with its "
                "own PATHs, or delete the journal",
                path.data, entry->path.data);
    return committed && can_finish(journal) ? finish(journal, error)
                                            : recovery_undo(journal, error);
}

bool recovery_is_pending(Str root) {
    Arena arena = {0};
    Journal journal = journal_new(&arena, root);
    bool pending = file_exists(journal.committed) || file_exists(journal.tentative);
    arena_free(&arena);
    return pending;
}

bool recovery_run(Str root, StrList records, Error *error) {
    Arena arena = {0};
    Journal journal = journal_new(&arena, root);
    bool ok = recover(&journal, records, error);
    arena_free(&arena);
    return ok;
}
