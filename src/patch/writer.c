#include "patch/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "patch/disk.h"
#include "patch/recovery.h"
#include "patch/seal.h"
#include "patch/staging.h"

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* The folder itself is locked, so that not even a kill leaves a lock file behind. */
bool writer_lock(Str root, int *lock, Error *error) {
    *lock = open(C_PATH(root), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock < 0)
        return error_from_errno(error, "open", root);
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        error_set(error, ERROR_TRY_AGAIN,
                  "another adrfix is writing in %.*s; try again when it has finished", FMT(root));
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

static bool check_not_stopped(const sigset_t *blocked_before, Error *error) {
    return !stop_requested(blocked_before) || error_set(error, ERROR_TRY_AGAIN, "interrupted");
}

static bool prepare(const Staging *staging, Progress progress, const sigset_t *blocked_before,
                    Error *error) {
    const Journal *journal = &staging->journal;
    Str files[] = {seal_path(journal), journal_path(journal)};
    Str root[] = {journal->root};
    if (!disk_flush((StrList){files, COUNT_OF(files)}, (StrList){root, 1}, error) ||
        !staging_create_folders(staging, error))
        return false;
    StrList staged = {0};
    for (size_t i = 0; i < journal->steps.count; i++) {
        progress_report(progress, i, journal->steps.count);
        if (!check_not_stopped(blocked_before, error) || !staging_stage(staging, i, error))
            return false;
        PUSH(journal->arena, &staged, journal->steps.items[i].staged);
    }
    return disk_flush(staged, journal_touched_folders(journal), error) &&
           staging_check(staging, error) && check_not_stopped(blocked_before, error);
}

static bool commit(Journal *journal, Error *error) {
    Str root[] = {journal->root};
    if (!journal_enter(journal, PHASE_COMMITTED, error) ||
        !disk_flush((StrList){0}, (StrList){root, 1}, error))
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

static bool transact(Staging *staging, Progress progress, const sigset_t *blocked_before,
                     Error *error) {
    if (!begin(staging, error))
        return false;
    Journal *journal = &staging->journal;
    Error second = {0};
    bool ok = prepare(staging, progress, blocked_before, error) && commit(journal, error);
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
    if (!staging_has_work(changes))
        return true;
    /* Signals wait until the tree is tidy again. */
    sigset_t signals;
    sigset_t blocked_before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGXFSZ);
    EACH_IN (const int, number, STOP_SIGNALS)
        sigaddset(&signals, *number);
    pthread_sigmask(SIG_BLOCK, &signals, &blocked_before);
    Arena arena = {0};
    Staging staging = {.journal = journal_new(&arena, root), .changes = changes};
    bool ok = transact(&staging, progress, &blocked_before, error);
    arena_free(&arena);
    pthread_sigmask(SIG_SETMASK, &blocked_before, NULL);
    return ok;
}
