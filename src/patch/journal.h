/* The list of the steps in one write, stored in the root. Later releases must read every version:
 * add one, never change one. Hashes (str_hash) and the ID are 16 hex digits. Paths are from the
 * root, and percent-encoded.
 *
 *     adrfix journal 2
 *     id ID                                 see seal.h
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
 *     adrfix journal 1
 *     OLD-HASH NEW-HASH PATH                one line a replacement
 *     end
 *
 * Version 1 has `.adrfix-N.new` and `.adrfix-N.old`. It stays committed while it tidies, and uses
 * the idle name while it undoes, too. */
#ifndef ADRFIX_PATCH_JOURNAL_H
#define ADRFIX_PATCH_JOURNAL_H

#include "patch/step.h"

#define TEMPORARY_PREFIX ".adrfix-"

typedef enum {
    PHASE_IDLE,      /* .adrfix-journal.new: no step has been taken, or all have */
    PHASE_COMMITTED, /* .adrfix-journal: the steps are being taken */
    PHASE_UNDOING,   /* .adrfix-journal.undo: they are being taken back */
} JournalPhase;

typedef enum { JOURNAL_VERSION_1, JOURNAL_VERSION_2 } JournalVersion;

typedef struct {
    Arena *arena;
    Str root;
    JournalVersion version;
    JournalPhase phase;
    uint64_t id;
    StrList folders; /* from the root; each after those that hold it */
    VEC(Step) steps;
} Journal;

/* Empty, idle, and of the latest version. */
Journal journal_new(Arena *arena, Str root);
void journal_add(Journal *journal, StepKind kind, Str path, uint64_t old_hash, uint64_t new_hash);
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

#endif
