#include "patch/step.h"

#include "os/disk.h"
#include "os/file.h"

typedef struct {
    bool exists;
    bool is_regular; /* no symbolic link is: renaming one would plant it in place of a record */
    uint64_t hash;
} Found;

typedef struct {
    Found target;
    Found staged;
    Found backup;
} Evidence;

static bool look_at(Str path, Found *found, Error *error) {
    FileInfo info;
    if (!file_examine(path, &info, error))
        return false;
    *found = (Found){.exists = info.kind != FILE_ABSENT, .is_regular = info.kind == FILE_REGULAR};
    if (!found->is_regular)
        return true;
    Arena scratch = {0};
    Str text;
    bool ok = file_read(&scratch, path, info.size, &text, error);
    found->hash = ok ? str_hash(text) : 0;
    arena_free(&scratch);
    return ok;
}

static bool holds(Found found, uint64_t hash) {
    return found.is_regular && found.hash == hash;
}

static StepState untaken(const Step *step, Evidence on_disk) {
    bool is_old =
        step->kind == STEP_CREATE ? !on_disk.target.exists : holds(on_disk.target, step->old_hash);
    return is_old && holds(on_disk.staged, step->new_hash) ? STEP_READY : STEP_BLOCKED;
}

/* For a file that is neither old nor new. Taking the step uses up the staged file. */
static StepState edited(const Step *step, Evidence on_disk) {
    if (on_disk.staged.exists)
        return STEP_BLOCKED;
    return holds(on_disk.backup, step->old_hash) ? STEP_FINAL : STEP_UNKNOWN;
}

static StepState state_of_creation(const Step *step, Evidence on_disk) {
    if (!on_disk.target.exists)
        return untaken(step, on_disk);
    bool is_new = holds(on_disk.target, step->new_hash);
    if (file_is_same(file_info(step->staged), file_info(step->target)))
        return is_new ? STEP_REVERSIBLE : STEP_FINAL;
    return is_new && !on_disk.staged.exists ? STEP_REVERSIBLE : edited(step, on_disk);
}

static StepState state_of_replacement(const Step *step, Evidence on_disk) {
    if (holds(on_disk.target, step->old_hash))
        return untaken(step, on_disk);
    if (holds(on_disk.target, step->new_hash))
        return holds(on_disk.backup, step->old_hash) ? STEP_REVERSIBLE : STEP_FINAL;
    return edited(step, on_disk);
}

static StepState state_of_removal(const Step *step, Evidence on_disk) {
    if (!on_disk.target.exists)
        return holds(on_disk.backup, step->old_hash) ? STEP_REVERSIBLE : STEP_FINAL;
    if (file_is_same(file_info(step->backup), file_info(step->target)))
        return STEP_BLOCKED;
    if (holds(on_disk.target, step->old_hash))
        return untaken(step, on_disk);
    if (on_disk.backup.exists) /* Another file has taken the name. */
        return STEP_FINAL;
    return on_disk.staged.exists ? STEP_BLOCKED : STEP_UNKNOWN;
}

bool step_examine(const Step *step, StepState *state, Error *error) {
    static StepState (*const STATE_OF[])(const Step *,
                                         Evidence) = {[STEP_CREATE] = state_of_creation,
                                                      [STEP_REPLACE] = state_of_replacement,
                                                      [STEP_REMOVE] = state_of_removal};
    Evidence on_disk = {0};
    if (!look_at(step->target, &on_disk.target, error) ||
        !look_at(step->staged, &on_disk.staged, error) ||
        !look_at(step->backup, &on_disk.backup, error))
        return false;
    *state = STATE_OF[step->kind](step, on_disk);
    return true;
}

bool step_take(const Step *step, Error *error) {
    if (step->kind == STEP_CREATE)
        return disk_rename_to_free_name(step->staged, step->target, error);
    if (step->kind == STEP_REMOVE)
        return disk_rename(step->target, step->backup, NULL) ||
               error_from_errno(error, "move", step->target);
    return disk_rename(step->staged, step->target, error);
}

bool step_take_back(const Step *step, Error *error) {
    /* Staged again, so that a file which later takes the name is not thought to be this one.
     * rename() would do nothing to a file that has both names. */
    if (step->kind == STEP_CREATE)
        return disk_remove(step->staged, error) && disk_rename(step->target, step->staged, error);
    if (step->kind == STEP_REMOVE)
        return disk_rename_to_free_name(step->backup, step->target, error);
    return disk_rename(step->backup, step->target, error);
}
