#ifndef ADRFIX_ENGINE_SHORTFALL_H
#define ADRFIX_ENGINE_SHORTFALL_H

/* Checks a finished plan against the settings' demands; see edit/demands.h. Some show only then:
 * a key's other side is written by a later fix, or by none. */
#include "snapshot/snapshot.h"

typedef VEC(FileId) FileIdList;

/* The records that fall short in a way that they did not `before`. */
FileIdList shortfalls_find(Arena *arena, const Snapshot *after, const Record *const *before);

/* Two of those ways, for one record: by `only-statuses`, and by `paired-keys`. */
bool shortfall_in_status(const Settings *settings, const Record *old, const Record *now);
bool shortfall_in_pairs(Arena *arena, const Snapshot *after, const Record *old, const Record *now);

#endif
