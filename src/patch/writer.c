#include "patch/writer.h"

#include "os/disk.h"
#include "os/file.h"
#include "os/signals.h"
#include "patch/recovery.h"
#include "patch/seal.h"
#include "patch/staging.h"

static bool check_not_stopped(const HeldSignals *held, Error *error) {
    return !signals_ask_to_stop(held) || error_set(error, ERROR_TRY_AGAIN, "interrupted");
}

static bool prepare(const Staging *staging, Progress progress, const HeldSignals *held,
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
        if (!check_not_stopped(held, error) || !staging_stage(staging, i, error))
            return false;
        PUSH(journal->arena, &staged, journal->steps.items[i].staged);
    }
    return disk_flush(staged, journal_touched_folders(journal), error) &&
           staging_check(staging, error) && check_not_stopped(held, error);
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
    if (!staging_has_work(changes))
        return true;
    Arena arena = {0};
    const HeldSignals *held = signals_hold(&arena); /* until the tree is tidy again */
    Staging staging = {.journal = journal_new(&arena, root), .changes = changes};
    bool ok = transact(&staging, progress, held, error);
    signals_release(held);
    arena_free(&arena);
    return ok;
}
