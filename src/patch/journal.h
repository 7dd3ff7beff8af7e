/* The list of the files in one write, stored in the root:
 *
 *     adrfix journal 1
 *     OLD-HASH NEW-HASH PERCENT-ENCODED-PATH      one line a file
 *     end
 *
 * Beside file N (from 0), `.adrfix-N.new` is its new content and `.adrfix-N.old` its old.
 * Later releases must read this format: add a version, never change one. */
#ifndef ADRFIX_PATCH_JOURNAL_H
#define ADRFIX_PATCH_JOURNAL_H

#include "base/error.h"

typedef struct {
    Str path; /* from the root */
    uint64_t old_hash;
    uint64_t new_hash;
    Str target; /* these three are absolute */
    Str staged;
    Str backup;
} JournalEntry;

typedef struct {
    Arena *arena;
    Str root;
    Str tentative; /* the journal's path while the write is to be undone after a kill */
    Str committed; /* and once it is to be finished */
    VEC(JournalEntry) entries;
} Journal;

Journal journal_new(Arena *arena, Str root);
void journal_add(Journal *journal, Str path, uint64_t old_hash, uint64_t new_hash);
Str journal_format(const Journal *journal);
/* False if `text` is not a whole journal. */
bool journal_parse(Journal *journal, Str text);
/* Whether `text` could be a journal of this version that was cut short. */
bool journal_is_ours(Str text);
/* The root and every folder with an entry in it, absolute. */
StrList journal_folders(const Journal *journal);

#endif
