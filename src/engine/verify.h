/* The checks of a transaction's steps, by code that does not share the planning of the edits. */
#ifndef ADRFIX_ENGINE_VERIFY_H
#define ADRFIX_ENGINE_VERIFY_H

#include "engine/transaction.h"

/* Different files may be verified at once. */
Refusal verify_edits(Arena *scratch, Str path, FileText old, EditList edits, SpliceList splices,
                     FileText now);
Flaw flaw_of_step(const Transaction *transaction, FileId file, Refusal refusal);

/* These two compare with the transaction's snapshot. */
void verify_frontmatter(const Transaction *transaction, Arena *arena, const Record *old,
                        const Record *now, FlawList *flaws);
FlawList verify_relations(const Transaction *transaction, Arena *arena, const Graph *after,
                          RelationChange relations);

#endif
