/* Ends a write that failed or was killed, from its journal and what is on disk. Each step can
 * itself be killed and run again. */
#include "base/buf.h"
#include "base/map.h"
#include "base/path.h"
#include "os/disk.h"
#include "patch/journal.h"
#include "patch/writer.h"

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

/* A stored journal must also stay in the root and the scope. Without an intact seal it may only
 * replace records. */
static bool scope_check(const Journal *journal, Scope scope, Error *error) {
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
    bool only_tidies = !journal->is_version_1 && journal->phase == PHASE_IDLE;
    if (only_tidies || seal_is_intact(journal))
        return true;
    EACH (const Step, step, journal->steps)
        if (!replaces_record(&records, step))
            return refuse(journal, step->path,
                          "would take a journal that you wrote in this very folder", error);
    return true;
}

enum { LARGEST_JOURNAL = 64 * 1024 * 1024, MOST_FILES_NAMED = 20 };

/* How far a write has come. */
typedef struct {
    StepState *states; /* one for each step */
    size_t in[STEP_STATE_COUNT];
} StepCounts;

static bool count_steps(const Journal *journal, StepCounts *counts, Error *error) {
    *counts = (StepCounts){NEW_ARRAY(journal->arena, StepState, journal->steps.count)};
    for (size_t i = 0; i < journal->steps.count; i++) {
        StepState *state = &counts->states[i];
        if (!step_examine(&journal->steps.items[i], state, error))
            return false;
        /* Taking a step back uses up its last temporary file. */
        if (*state == STEP_UNKNOWN && journal->phase != PHASE_COMMITTED)
            *state = STEP_BLOCKED;
        counts->in[*state]++;
    }
    return true;
}

bool recovery_tidy(Journal *journal, Error *error) {
    if (!journal->is_version_1 && !journal_enter(journal, PHASE_IDLE, error))
        return false;
    /* The backup goes first: one without its staged file would mean "taken". */
    EACH (const Step, step, journal->steps)
        if (!disk_remove(step->backup, error) || !disk_remove(step->staged, error))
            return false;
    for (size_t i = journal->folders.count; i-- > 0;)
        if (!disk_remove_empty_folder(
                path_join(journal->arena, journal->root, journal->folders.items[i]), error))
            return false;
    return disk_remove(journal_path(journal), error) && disk_remove(seal_path(journal), error);
}

static bool flush_and_tidy(Journal *journal, Error *error) {
    return disk_flush((StrList){0}, journal_touched_folders(journal), error) &&
           recovery_tidy(journal, error);
}

static bool finish(Journal *journal, StepCounts counts, Error *error) {
    for (size_t i = 0; i < journal->steps.count; i++)
        if (counts.states[i] == STEP_READY && !step_take(&journal->steps.items[i], error))
            return false;
    return flush_and_tidy(journal, error);
}

/* Backwards, so that a renamed file has its old name again before it loses the new one. */
static bool undo(Journal *journal, StepCounts counts, Error *error) {
    if (!journal_enter(journal, PHASE_UNDOING, error))
        return false;
    for (size_t i = journal->steps.count; i-- > 0;)
        if (counts.states[i] == STEP_REVERSIBLE && !step_take_back(&journal->steps.items[i], error))
            return false;
    return flush_and_tidy(journal, error);
}

static void add_file(Buf *out, const Step *step, bool is_taken) {
    buf_add(out, step->path);
    Str other = path_name(is_taken ? step->backup : step->staged);
    if (step->kind != STEP_REPLACE)
        buf_format(out, " (its %s name)", step->kind == STEP_REMOVE ? "old" : "new");
    bool has_other_text = step->kind != (is_taken ? STEP_CREATE : STEP_REMOVE);
    if (has_other_text && file_exists(is_taken ? step->backup : step->staged))
        buf_format(out, " (%s text in %.*s)", is_taken ? "old" : "new", FMT(other));
}

static void add_files(Buf *out, const char *heading, const Journal *journal, StepCounts counts,
                      StepState one, StepState other) {
    size_t count = 0;
    for (size_t i = 0; i < journal->steps.count; i++) {
        StepState state = counts.states[i];
        if ((state != one && state != other) || ++count > MOST_FILES_NAMED)
            continue;
        buf_add(out, str_of(count == 1 ? heading : ", "));
        add_file(out, &journal->steps.items[i], state != STEP_READY && state != STEP_BLOCKED);
    }
    if (count > MOST_FILES_NAMED)
        buf_format(out, " and %zu more that the journal lists", count - MOST_FILES_NAMED);
}

static bool leave_to_a_person(const Journal *journal, StepCounts counts, Error *error) {
    Buf files = {.arena = journal->arena};
    add_files(&files, ". Written: ", journal, counts, STEP_REVERSIBLE, STEP_FINAL);
    add_files(&files, ". Not written: ", journal, counts, STEP_READY, STEP_BLOCKED);
    add_files(&files, ". Edited, and perhaps written: ", journal, counts, STEP_UNKNOWN,
              STEP_UNKNOWN);
    Str listed = buf_str(&files);
    return error_set(
        error, ERROR_INTERRUPTED,
        "an interrupted write can be neither finished nor undone, because files were "
        "edited or its temporary files deleted, so a link may now be in no record%.*s. "
        "Compare these with their old text (`git diff`) and put back what is missing. "
        "Then delete .adrfix-journal* in %.*s and any .adrfix-*.old and .new beside "
        "these files, and write again",
        FMT(listed), FMT(journal->root));
}

/* Links move between files, so either every step is taken or none: to go around one could remove
 * a link from one record that never arrived in the other. */
static bool settle(Journal *journal, bool may_take_steps, Error *error) {
    if (journal->phase == PHASE_IDLE && !journal->is_version_1)
        return recovery_tidy(journal, error);
    EACH (const Step, step, journal->steps)
        if (!step_restore_name(step, error))
            return false;
    StepCounts counts;
    if (!count_steps(journal, &counts, error))
        return false;
    /* One step cannot be half done, and version 1 was still committed as it removed its files. */
    bool in_doubt = counts.in[STEP_UNKNOWN] > 0 && journal->steps.count > 1 &&
                    (!journal->is_version_1 || counts.in[STEP_READY] > 0);
    bool can_finish = !in_doubt && counts.in[STEP_BLOCKED] == 0;
    bool can_undo = counts.in[STEP_FINAL] == 0 && counts.in[STEP_UNKNOWN] == 0;
    if (can_finish && (may_take_steps || (counts.in[STEP_READY] == 0 && !can_undo)))
        return finish(journal, counts, error);
    return can_undo ? undo(journal, counts, error) : leave_to_a_person(journal, counts, error);
}

bool recovery_undo(Journal *journal, Error *error) {
    return settle(journal, false, error);
}

bool recovery_is_pending(Str root) {
    Arena arena = {0};
    Journal journal = {&arena, root};
    bool pending = journal_find(&journal) || file_exists(seal_path(&journal));
    arena_free(&arena);
    return pending;
}

static bool recover(Journal *journal, Scope scope, Error *error) {
    if (!journal_find(journal))
        return disk_remove(seal_path(journal), error);
    Str path = journal_path(journal);
    Str text;
    if (!file_read(journal->arena, path, LARGEST_JOURNAL, &text, error))
        return false;
    if (journal_parse(journal, text))
        return scope_check(journal, scope, error) &&
               settle(journal, journal->phase == PHASE_COMMITTED, error);
    /* Killed while writing the journal itself, before any other file was made. */
    if (journal->phase == PHASE_IDLE && journal_could_start_with(text))
        return disk_remove(path, error) && disk_remove(seal_path(journal), error);
    return error_set(error, ERROR_INTERRUPTED,
                     "%.*s is damaged or from a newer adrfix; check the records, then delete it",
                     FMT(path));
}

bool recovery_run(Str root, Scope scope, Error *error) {
    Arena arena = {0};
    bool ok = recover(&(Journal){&arena, root}, scope, error);
    arena_free(&arena);
    return ok;
}
