/* Tells a journal that this user's adrfix wrote here from one that came with the files.
 *
 * Before its journal, a write makes the empty file `.adrfix-journal.seal`, which it never touches
 * again. The journal's ID is the hash of "INODE SECONDS NANOSECONDS", the last two being the seal's
 * change time. No checkout, archive or copy can choose these. */
#ifndef ADRFIX_PATCH_SEAL_H
#define ADRFIX_PATCH_SEAL_H

#include "patch/journal.h"

Str seal_path(const Journal *journal);
/* Gives the journal, which has no steps yet, its ID. */
bool seal_create(Journal *journal, Error *error);
bool seal_is_intact(const Journal *journal);

#endif
