#include "patch/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "patch/disk.h"
#include "patch/recovery.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* The folder itself is locked, so that not even a kill leaves a lock file behind. */
bool writer_lock(Str root, int *lock, Error *error) {
    *lock = open(root.data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0)
        return error_from_errno(error, "open", root);
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        error_set(error, ERROR_TRY_AGAIN,
                  "another adrfix is writing in %s; try again when it has finished", root.data);
    else
        error_from_errno(error, "lock", root);
    close(*lock);
    *lock = -1;
    return false;
}

static bool stop_requested(const sigset_t *blocked_before) {
    sigset_t pending;
    sigpending(&pending);
    EACH_IN (const int, number, STOP_SIGNALS) {
        struct sigaction action;
        if (sigismember(&pending, *number) && !sigismember(blocked_before, *number) &&
            sigaction(*number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

static bool fail_changed(Error *error, Str path) {
    return error_set(error, ERROR_TRY_AGAIN, "%s changed while adrfix was running; run it again",
                     path.data);
}

static bool read_old(Arena *arena, Str root, const FileChange *change, Str *old, Error *error) {
    return file_read_again(arena, root, change->path, change->old, old, error);
}

static bool stage(Str root, const JournalEntry *entry, const FileChange *change, Error *error) {
    struct stat info;
    if (lstat(entry->target.data, &info) != 0 || access(entry->target.data, W_OK) != 0)
        return error_from_errno(error, "write", entry->path);
    if (!S_ISREG(info.st_mode))
        return fail_changed(error, entry->path);
    Arena scratch = {0};
    Str old;
    bool ok = read_old(&scratch, root, change, &old, error);
    if (ok &&
        !(disk_create(entry->staged, splices_apply(&scratch, old, change->splices), &info, error) &&
          disk_back_up(entry->target, entry->backup, old, &info, error)))
        ok =
            error_reword(error, "%s cannot be repaired: %s", entry->path.data, error->message.data);
    arena_free(&scratch);
    return ok;
}

static bool check_unchanged(Str root, const FileChange *change, Error *error) {
    Arena scratch = {0};
    Str old;
    bool same = read_old(&scratch, root, change, &old, error);
    arena_free(&scratch);
    return same;
}

static bool prepare(const Journal *journal, FileChangeList changes, Progress progress,
                    const sigset_t *blocked_before, Error *error) {
    Str files[] = {journal->tentative};
    Str root[] = {journal->root};
    if (!disk_flush((StrList){files, 1}, (StrList){root, 1}, error))
        return false;
    StrList staged = {0};
    EACH (const FileChange, change, changes) {
        if (change->splices.count == 0)
            continue;
        progress_report(progress, staged.count, journal->entries.count);
        const JournalEntry *entry = &journal->entries.items[staged.count];
        if (stop_requested(blocked_before))
            return error_set(error, ERROR_TRY_AGAIN, "interrupted");
        if (!stage(journal->root, entry, change, error))
            return false;
        PUSH(journal->arena, &staged, entry->staged);
    }
    if (!disk_flush(staged, journal_folders(journal), error))
        return false;
    EACH (const FileChange, change, changes)
        if (!check_unchanged(journal->root, change, error))
            return false;
    return !stop_requested(blocked_before) || error_set(error, ERROR_TRY_AGAIN, "interrupted");
}

static bool commit(const Journal *journal, Error *error) {
    Str root[] = {journal->root};
    if (!disk_rename(journal->tentative, journal->committed, error) ||
        !disk_flush((StrList){0}, (StrList){root, 1}, error))
        return false;
    EACH (const JournalEntry, entry, journal->entries)
        if (!disk_rename(entry->staged, entry->target, error))
            return false;
    return disk_flush((StrList){0}, journal_folders(journal), error);
}

static bool transact(const Journal *journal, FileChangeList changes, Progress progress,
                     const sigset_t *blocked_before, Error *error) {
    if (!disk_create(journal->tentative, journal_format(journal), NULL, error))
        return false;
    Error second = {0};
    bool ok = prepare(journal, changes, progress, blocked_before, error) && commit(journal, error);
    if (ok) /* If tidying fails the write still stands, and the journal tells the next run. */
        recovery_tidy(journal, &second);
    else if (!recovery_undo(journal, &second))
        error_reword(error, "%s; undoing the write failed too (%s), so run `adrfix --write` again",
                     error->message.data, second.message.data);
    error_free(&second);
    return ok;
}

static bool fill_journal(Journal *journal, FileChangeList changes, Error *error) {
    bool ok = true;
    EACH (const FileChange, change, changes) {
        if (!ok || change->splices.count == 0)
            continue;
        Arena scratch = {0};
        Str old;
        ok = read_old(&scratch, journal->root, change, &old, error);
        if (ok)
            journal_add(journal, change->path, str_hash(old),
                        str_hash(splices_apply(&scratch, old, change->splices)));
        arena_free(&scratch);
    }
    return ok;
}

bool writer_apply(Str root, FileChangeList changes, Progress progress, Error *error) {
    Arena arena = {0};
    Journal journal = journal_new(&arena, root);
    bool ok = fill_journal(&journal, changes, error);
    /* Signals wait until the tree is tidy again. */
    sigset_t signals;
    sigset_t blocked_before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    EACH_IN (const int, number, STOP_SIGNALS)
        sigaddset(&signals, *number);
    pthread_sigmask(SIG_BLOCK, &signals, &blocked_before);
    ok = ok && (journal.entries.count == 0 ||
                transact(&journal, changes, progress, &blocked_before, error));
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
    arena_free(&arena);
    return ok;
}
