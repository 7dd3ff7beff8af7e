#include "patch/recovery.h"

#include "base/buf.h"
#include "base/path.h"
#include "os/disk.h"
#include "os/file.h"
#include "patch/seal.h"

enum { LARGEST_JOURNAL = 64 * 1024 * 1024, MOST_FILES_NAMED = 20 };

/* How far a write has come. */
typedef struct {
    StepState *states; /* one for each step */
    size_t ready;
    size_t blocked;
    size_t reversible;
    size_t final;
    size_t unknown;
} Survey;

static bool survey_steps(const Journal *journal, Survey *survey, Error *error) {
    *survey = (Survey){.states = NEW_ARRAY(journal->arena, StepState, journal->steps.count)};
    for (size_t i = 0; i < journal->steps.count; i++) {
        StepState state = STEP_UNKNOWN;
        if (!step_examine(&journal->steps.items[i], &state, error))
            return false;
        /* Taking a step back uses up its last temporary file. */
        if (state == STEP_UNKNOWN && journal->phase != PHASE_COMMITTED)
            state = STEP_BLOCKED;
        survey->states[i] = state;
        survey->ready += state == STEP_READY;
        survey->blocked += state == STEP_BLOCKED;
        survey->reversible += state == STEP_REVERSIBLE;
        survey->final += state == STEP_FINAL;
        survey->unknown += state == STEP_UNKNOWN;
    }
    return true;
}

bool recovery_tidy(Journal *journal, Error *error) {
    if (journal->version != JOURNAL_VERSION_1 && !journal_enter(journal, PHASE_IDLE, error))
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

static bool finish(Journal *journal, Survey survey, Error *error) {
    for (size_t i = 0; i < journal->steps.count; i++)
        if (survey.states[i] == STEP_READY && !step_take(&journal->steps.items[i], error))
            return false;
    return flush_and_tidy(journal, error);
}

/* Backwards, so that a renamed file has its old name again before it loses the new one. */
static bool undo(Journal *journal, Survey survey, Error *error) {
    if (!journal_enter(journal, PHASE_UNDOING, error))
        return false;
    for (size_t i = journal->steps.count; i-- > 0;)
        if (survey.states[i] == STEP_REVERSIBLE && !step_take_back(&journal->steps.items[i], error))
            return false;
    return flush_and_tidy(journal, error);
}

static void add_file(Buf *out, const Step *step, bool is_taken) {
    buf_add(out, step->path);
    Str other = path_name(is_taken ? step->backup : step->staged);
    if (step->kind != STEP_REPLACE)
        buf_format(out, " (its %s name)", step->kind == STEP_CREATE ? "new" : "old");
    bool has_other_text = step->kind != (is_taken ? STEP_CREATE : STEP_REMOVE);
    if (has_other_text && file_exists(is_taken ? step->backup : step->staged))
        buf_format(out, " (%s text in %.*s)", is_taken ? "old" : "new", FMT(other));
}

static void add_files(Buf *out, const char *heading, const Journal *journal, Survey survey,
                      StepState one, StepState other) {
    size_t count = 0;
    for (size_t i = 0; i < journal->steps.count; i++) {
        StepState state = survey.states[i];
        if ((state != one && state != other) || ++count > MOST_FILES_NAMED)
            continue;
        buf_add(out, str_of(count == 1 ? heading : ", "));
        add_file(out, &journal->steps.items[i], state != STEP_READY && state != STEP_BLOCKED);
    }
    if (count > MOST_FILES_NAMED)
        buf_format(out, " and %zu more that the journal lists", count - MOST_FILES_NAMED);
}

static bool leave_to_a_person(const Journal *journal, Survey survey, Error *error) {
    Buf files = {.arena = journal->arena};
    add_files(&files, ". Written: ", journal, survey, STEP_REVERSIBLE, STEP_FINAL);
    add_files(&files, ". Not written: ", journal, survey, STEP_READY, STEP_BLOCKED);
    add_files(&files, ". Edited, and perhaps written: ", journal, survey, STEP_UNKNOWN,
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
    if (journal->phase == PHASE_IDLE && journal->version != JOURNAL_VERSION_1)
        return recovery_tidy(journal, error);
    Survey survey;
    if (!survey_steps(journal, &survey, error))
        return false;
    /* One step cannot be half done, and version 1 was still committed as it removed its files. */
    bool in_doubt = survey.unknown > 0 && journal->steps.count > 1 &&
                    (journal->version != JOURNAL_VERSION_1 || survey.ready > 0);
    bool can_finish = !in_doubt && survey.blocked == 0;
    bool can_undo = survey.final == 0 && survey.unknown == 0;
    if (can_finish && (may_take_steps || (survey.ready == 0 && !can_undo)))
        return finish(journal, survey, error);
    return can_undo ? undo(journal, survey, error) : leave_to_a_person(journal, survey, error);
}

bool recovery_undo(Journal *journal, Error *error) {
    return settle(journal, false, error);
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

bool recovery_is_pending(Str root) {
    Arena arena = {0};
    Journal journal = journal_new(&arena, root);
    bool pending = journal_find(&journal) || file_exists(seal_path(&journal));
    arena_free(&arena);
    return pending;
}

bool recovery_run(Str root, Scope scope, Error *error) {
    Arena arena = {0};
    Journal journal = journal_new(&arena, root);
    bool ok = recover(&journal, scope, error);
    arena_free(&arena);
    return ok;
}
