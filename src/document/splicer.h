/* What the makers of splices share. */
#ifndef ADRFIX_DOCUMENT_SPLICER_H
#define ADRFIX_DOCUMENT_SPLICER_H

#include "document/key_plan.h"

typedef struct {
    Arena *arena;
    const Document *document;
    Str text;
    Str line_break;
    SpliceList splices;
} Splicer;

static inline void splice(Splicer *splicer, size_t start, size_t end, Str text) {
    PUSH(splicer->arena, &splicer->splices, (Splice){{start, end}, text});
}

/* An item of a flow list, or a pair of a flow mapping. */
typedef struct {
    Span span;
    bool removed;
} FlowEntry;

typedef VEC(FlowEntry) FlowEntryList;

/* Removes entries from the collection at `brackets` and appends `added`, which is YAML. */
void splice_flow(Splicer *splicer, Span brackets, FlowEntryList entries, StrList added);

/* `body_starts` is the body's first character once its own edits are made, or NUL. */
void splice_frontmatter(Splicer *splicer, KeyPlanList plans, char body_starts);
/* Returns the body's first character afterwards, or NUL if none is left. */
char splice_body(Splicer *splicer, EditList edits);

#endif
