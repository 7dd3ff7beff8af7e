#include "patch/journal.h"

#include <inttypes.h>

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "os/clock.h"
#include "os/disk.h"
#include "os/folder.h"

#define HEADER_1 STR("adrfix journal 1\n")
#define HEADER_2 STR("adrfix journal 2\n")
#define HEADER_3 STR("adrfix journal 3\n")
#define FOOTER STR("end\n")

enum { HASH_DIGITS = 16 };

static const char *const STEP_WORDS[] = {
    [STEP_CREATE] = "create", [STEP_REPLACE] = "replace", [STEP_REMOVE] = "remove"};

static const char *const FILE_NAMES[] = {[PHASE_IDLE] = ".adrfix-journal.new",
                                         [PHASE_COMMITTED] = ".adrfix-journal",
                                         [PHASE_UNDOING] = ".adrfix-journal.undo"};

Str journal_temporary_prefix(const Journal *journal) {
    return journal->is_version_1
               ? STR(TEMPORARY_PREFIX)
               : str_format(journal->arena, TEMPORARY_PREFIX "%016" PRIx64 "-", journal->id);
}

void journal_add(Journal *journal, StepKind kind, Str path, uint64_t old_hash, uint64_t new_hash) {
    Arena *arena = journal->arena;
    Str target = path_join(arena, journal->root, path);
    Str stem = path_join(arena, path_folder(target), journal_temporary_prefix(journal));
    size_t index = journal->steps.count;
    PUSH(arena, &journal->steps,
         (Step){kind, path, old_hash, new_hash, target,
                str_format(arena, "%.*s%zu.new", FMT(stem), index),
                str_format(arena, "%.*s%zu.old", FMT(stem), index)});
}

void journal_add_recasing(Journal *journal, Str old_name, Str path) {
    journal_add(journal, STEP_RECASE, path, 0, 0);
    Step *step = &LAST(journal->steps);
    step->former = path_join(journal->arena, path_folder(step->target), old_name);
    step->moving = CONCAT(journal->arena, str_trim_end(step->staged, "new"), STR("moving"));
}

Str journal_format(const Journal *journal) {
    Buf text = {.arena = journal->arena};
    bool recases = journal->steps.count && LAST(journal->steps).kind == STEP_RECASE;
    buf_add(&text, recases ? HEADER_3 : HEADER_2);
    buf_format(&text, "id %016" PRIx64 "\n", journal->id);
    EACH (const Str, folder, journal->folders) {
        Str path = path_encode(journal->arena, *folder);
        buf_format(&text, "folder %.*s\n", FMT(path));
    }
    EACH (const Step, step, journal->steps) {
        Str path = path_encode(journal->arena, step->path);
        Str old_name = path_encode(journal->arena, path_name(step->former));
        if (step->kind == STEP_RECASE)
            buf_format(&text, "recase %.*s %.*s\n", FMT(old_name), FMT(path));
        else
            buf_format(&text, "%s %016" PRIx64 " %016" PRIx64 " %.*s\n", STEP_WORDS[step->kind],
                       step->old_hash, step->new_hash, FMT(path));
    }
    buf_add(&text, FOOTER);
    return buf_str(&text);
}

static bool cut_hash(Arena *arena, Str *line, uint64_t *hash) {
    Str digits = str_cut(line, ' ');
    if (digits.len != HASH_DIGITS || str_skip_set(digits, 0, "0123456789abcdef") != digits.len)
        return false;
    *hash = strtoull(str_c(arena, digits), NULL, 16);
    return true;
}

static bool parse_step(Journal *journal, StepKind kind, Str line) {
    uint64_t old_hash = 0;
    uint64_t new_hash = 0;
    if (!cut_hash(journal->arena, &line, &old_hash) ||
        !cut_hash(journal->arena, &line, &new_hash) || line.len == 0)
        return false;
    journal_add(journal, kind, path_decode(journal->arena, line), old_hash, new_hash);
    return true;
}

static bool parse_recasing(Journal *journal, Str line) {
    Str old_name = path_decode(journal->arena, str_cut(&line, ' '));
    Str path = path_decode(journal->arena, line);
    if (!phrase_equal(old_name, path_name(path)))
        return false;
    journal_add_recasing(journal, old_name, path);
    return true;
}

static bool parse_line(Journal *journal, Str line) {
    if (journal->is_version_1)
        return parse_step(journal, STEP_REPLACE, line);
    Str word = str_cut(&line, ' ');
    for (size_t kind = 0; kind < COUNT_OF(STEP_WORDS); kind++)
        if (str_is(word, STEP_WORDS[kind]))
            return parse_step(journal, (StepKind)kind, line);
    if (str_is(word, "recase"))
        return parse_recasing(journal, line);
    if (!str_is(word, "folder") || line.len == 0)
        return false;
    PUSH(journal->arena, &journal->folders, path_decode(journal->arena, line));
    return true;
}

bool journal_parse(Journal *journal, Str text) {
    Str rest = text;
    str_cut(&rest, '\n');
    if (str_starts(text, HEADER_1)) {
        journal->is_version_1 = true;
    } else {
        Str line = str_cut(&rest, '\n');
        if (!(str_starts(text, HEADER_2) || str_starts(text, HEADER_3)) ||
            !str_is(str_cut(&line, ' '), "id") || !cut_hash(journal->arena, &line, &journal->id) ||
            line.len)
            return false;
    }
    while (!str_equal(rest, FOOTER))
        if (!parse_line(journal, str_cut(&rest, '\n')))
            return false;
    return true;
}

bool journal_could_start_with(Str text) {
    Str header = str_slice(text, 0, HEADER_2.len);
    return str_starts(HEADER_1, header) || str_starts(HEADER_2, header) ||
           str_starts(HEADER_3, header);
}

static Str path_in_phase(const Journal *journal, JournalPhase phase) {
    return path_join(journal->arena, journal->root, str_of(FILE_NAMES[phase]));
}

Str journal_path(const Journal *journal) {
    return path_in_phase(journal, journal->phase);
}

bool journal_find(Journal *journal) {
    static const JournalPhase PHASES[] = {PHASE_COMMITTED, PHASE_UNDOING, PHASE_IDLE};
    EACH_IN (const JournalPhase, phase, PHASES) {
        if (file_exists(path_in_phase(journal, *phase))) {
            journal->phase = *phase;
            return true;
        }
    }
    return false;
}

bool journal_enter(Journal *journal, JournalPhase phase, Error *error) {
    if (phase != journal->phase &&
        !disk_rename(journal_path(journal), path_in_phase(journal, phase), error))
        return false;
    journal->phase = phase;
    return true;
}

static void add_folder_of(Arena *arena, StrList *folders, Str path) {
    Str folder = path_folder(path);
    if (!str_equal(folder, LAST(*folders)) && file_is_folder(folder))
        PUSH(arena, folders, folder);
}

StrList journal_touched_folders(const Journal *journal) {
    Arena *arena = journal->arena;
    StrList folders = {0};
    PUSH(arena, &folders, journal->root);
    EACH (const Str, folder, journal->folders)
        add_folder_of(arena, &folders, path_join(arena, journal->root, *folder));
    EACH (const Step, step, journal->steps)
        add_folder_of(arena, &folders, step->target);
    str_list_sort_unique(&folders);
    return folders;
}

Str seal_path(const Journal *journal) {
    return path_join(journal->arena, journal->root, STR(".adrfix-journal.seal"));
}

static uint64_t id_of(const Journal *journal) {
    FileInfo seal = file_info(seal_path(journal));
    return str_hash(str_format(journal->arena, "%ju %ju %ju", (uintmax_t)seal.inode,
                               (uintmax_t)(seal.changed / NANOSECONDS_A_SECOND),
                               (uintmax_t)(seal.changed % NANOSECONDS_A_SECOND)));
}

bool seal_create(Journal *journal, Error *error) {
    if (!disk_create(seal_path(journal), STR(""), error))
        return false;
    journal->id = id_of(journal);
    return true;
}

bool seal_is_intact(const Journal *journal) {
    return !journal->is_version_1 && file_is_own(journal_path(journal)) &&
           file_is_own(seal_path(journal)) && id_of(journal) == journal->id;
}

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

/* The file answers to both names, so only its folder's listing tells. */
static StepState state_of_recasing(const Step *step) {
    if (folder_lists(step->target))
        return STEP_REVERSIBLE;
    return file_is_same(file_info(step->former), file_info(step->target)) ? STEP_READY
                                                                          : STEP_BLOCKED;
}

bool step_restore_name(const Step *step, Error *error) {
    return step->kind != STEP_RECASE || !file_exists(step->moving) ||
           disk_rename_to_free_name(step->moving, step->former, error);
}

static bool recase(const Step *step, Str from, Str to, Error *error) {
    return disk_rename(from, step->moving, error) &&
           disk_rename_to_free_name(step->moving, to, error);
}

bool step_examine(const Step *step, StepState *state, Error *error) {
    if (step->kind == STEP_RECASE) {
        *state = state_of_recasing(step);
        return true;
    }
    Evidence on_disk = {0};
    if (!look_at(step->target, &on_disk.target, error) ||
        !look_at(step->staged, &on_disk.staged, error) ||
        !look_at(step->backup, &on_disk.backup, error))
        return false;
    if (step->kind == STEP_REPLACE)
        *state = state_of_replacement(step, on_disk);
    else
        *state = (step->kind == STEP_CREATE ? state_of_creation : state_of_removal)(step, on_disk);
    return true;
}

bool step_take(const Step *step, Error *error) {
    if (step->kind == STEP_CREATE)
        return disk_rename_to_free_name(step->staged, step->target, error);
    if (step->kind == STEP_REMOVE)
        return disk_rename(step->target, step->backup, NULL) ||
               error_from_errno(error, "move", step->target);
    if (step->kind == STEP_RECASE)
        return recase(step, step->former, step->target, error);
    return disk_rename(step->staged, step->target, error);
}

bool step_take_back(const Step *step, Error *error) {
    /* Staged again, so that a file which later takes the name is not thought to be this one.
     * rename() would do nothing to a file that has both names. */
    if (step->kind == STEP_CREATE)
        return disk_remove(step->staged, error) && disk_rename(step->target, step->staged, error);
    if (step->kind == STEP_REMOVE)
        return disk_rename_to_free_name(step->backup, step->target, error);
    if (step->kind == STEP_RECASE)
        return recase(step, step->target, step->former, error);
    return disk_rename(step->backup, step->target, error);
}
