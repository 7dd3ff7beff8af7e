/* The list of the steps in one write, stored in the root. Later releases must read every version:
 * add one, never change one. Hashes (str_hash) and the ID are 16 hex digits. Paths are from the
 * root, and percent-encoded.
 *
 *     adrfix journal 2
 *     id ID                                 see seal_create
 *     folder PATH                           one that the write makes, or may empty
 *     create OLD-HASH NEW-HASH PATH         one line a step
 *     replace OLD-HASH NEW-HASH PATH
 *     remove OLD-HASH NEW-HASH PATH         a rename is a creation and a removal
 *     end
 *
 * Beside the file of step N (from 0), `.adrfix-ID-N.new` is its new text and `.adrfix-ID-N.old` its
 * old. "No file" is an empty text. A removal's `.old` is the file itself, once it is moved there.
 * The journal's own name gives the phase.
 *
 * Version 3 is the same, with these lines last. It is written only where there is one.
 *
 *     recase OLD-NAME PATH                  a file or folder changes only its name's letter case
 *
 * The file system takes both names for one, and some then ignore a rename. So it goes by way of
 * `.adrfix-ID-N.moving`.
 *
 *     adrfix journal 1
 *     OLD-HASH NEW-HASH PATH                one line a replacement
 *     end
 *
 * Version 1 has `.adrfix-N.new` and `.adrfix-N.old`. It stays committed while it tidies, and uses
 * the idle name while it undoes, too. */
#ifndef ADRFIX_PATCH_JOURNAL_H
#define ADRFIX_PATCH_JOURNAL_H

#include "base/error.h"

#define TEMPORARY_PREFIX ".adrfix-"

/* What a write does to one path, at one instant. */
typedef enum { STEP_CREATE, STEP_REPLACE, STEP_REMOVE, STEP_RECASE } StepKind;

typedef struct {
    StepKind kind;
    Str path; /* from the root */
    uint64_t old_hash;
    uint64_t new_hash;
    Str target; /* these four are absolute */
    Str staged;
    Str backup;
    Str former; /* these two only of STEP_RECASE */
    Str moving;
} Step;

typedef enum {
    STEP_READY,      /* not taken, and it can be */
    STEP_BLOCKED,    /* not taken, and the file has changed or the new text is gone */
    STEP_REVERSIBLE, /* taken, and it can be taken back */
    STEP_FINAL,      /* taken, and the file has changed or the old text is gone */
    STEP_UNKNOWN,    /* the file has changed, and no temporary file tells when */
    STEP_STATE_COUNT
} StepState;

/* Gives a file that was left between two names its old one. It comes before step_examine. */
bool step_restore_name(const Step *step, Error *error);
/* Goes by the texts on disk, since anyone may have edited a file or deleted a temporary one. */
bool step_examine(const Step *step, StepState *state, Error *error);
/* Only a ready step. */
bool step_take(const Step *step, Error *error);
/* Only a reversible one. */
bool step_take_back(const Step *step, Error *error);

typedef enum {
    PHASE_IDLE,      /* .adrfix-journal.new: no step has been taken, or all have */
    PHASE_COMMITTED, /* .adrfix-journal: the steps are being taken */
    PHASE_UNDOING,   /* .adrfix-journal.undo: they are being taken back */
} JournalPhase;

/* A new one is `{arena, root}`. */
typedef struct {
    Arena *arena;
    Str root;
    bool is_version_1;
    JournalPhase phase;
    uint64_t id;
    StrList folders; /* from the root; each after those that hold it */
    VEC(Step) steps;
} Journal;

void journal_add(Journal *journal, StepKind kind, Str path, uint64_t old_hash, uint64_t new_hash);
void journal_add_recasing(Journal *journal, Str old_name, Str path);
Str journal_format(const Journal *journal);
/* False if `text` is not a whole journal. */
bool journal_parse(Journal *journal, Str text);
/* Whether `text` could be a journal of a known version that was cut short. */
bool journal_could_start_with(Str text);

/* Where it is stored in its present phase. */
Str journal_path(const Journal *journal);
/* Whether one lies in the root. If so, this takes on its phase. */
bool journal_find(Journal *journal);
/* Renames the stored journal. */
bool journal_enter(Journal *journal, JournalPhase phase, Error *error);

/* What the names of its temporary files begin with. */
Str journal_temporary_prefix(const Journal *journal);
/* The root and every existing folder in which the write changes a name, absolute. */
StrList journal_touched_folders(const Journal *journal);

/* The seal tells a journal that this user's adrfix wrote here from one that came with the files.
 *
 * Before its journal, a write makes the empty file `.adrfix-journal.seal`, which it never touches
 * again. The journal's ID is the hash of "INODE SECONDS NANOSECONDS", the last two being the seal's
 * change time. No checkout, archive or copy can choose these.
 * This gives the journal, which has no steps yet, its ID. */
bool seal_create(Journal *journal, Error *error);
bool seal_is_intact(const Journal *journal);
Str seal_path(const Journal *journal);

/* The rest is in recovery.c. This checks that every path is folded, and leads neither into `.git`
 * nor through a symbolic link. */
bool scope_check_paths(const Journal *journal, Error *error);
/* Takes back every step that was taken, then tidies. */
bool recovery_undo(Journal *journal, Error *error);
/* Removes the temporary files, the folders left empty, and last the journal and its seal. */
bool recovery_tidy(Journal *journal, Error *error);

#endif
