/* One pass: the fixes of one stage that do not collide, applied in memory and checked. */
#ifndef ADRFIX_ENGINE_PASS_H
#define ADRFIX_ENGINE_PASS_H

#include "engine/session.h"

typedef VEC(const Finding *) FixList;

/* The fixes that were asked for, less those that touch a key which an earlier one has claimed. */
FixList pass_choose(const Session *session, const Check *check);
/* Replaces the records that `fixes` edit. One whose result is wrong is frozen, and then it returns
 * false: the plan must start over. */
bool pass_apply(Session *session, Arena *arena, FixList fixes);
/* What one fix alone does to the records as they are on disk; empty if it builds on other fixes. */
PatchList pass_patches(Session *session, const Finding *finding);

#endif
