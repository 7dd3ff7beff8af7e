#ifndef ADRFIX_ENGINE_SHORTFALL_H
#define ADRFIX_ENGINE_SHORTFALL_H

/* Checks a finished plan against the settings' demands; see rules/demands.h. Some show only then:
 * a key's other side is written by a later fix, or by none. */
#include "analysis/snapshot.h"

typedef VEC(FileId) FileIdList;

/* The records that fall short in a way that they did not `before`. */
FileIdList shortfalls_find(Arena *arena, const Snapshot *after, const Record *const *before);

#endif
