/* Which records govern a file: those in force that it cites, that mention its path or a folder
 * above it, or whose globs match it. `for` and `review` both ask here. */
#ifndef ADRFIX_REVIEW_GOVERNANCE_H
#define ADRFIX_REVIEW_GOVERNANCE_H

#include "mention/citation.h"
#include "review/reach.h"

/* It is not retired, and is accepted, has its collection's word for that, or has no status where
 * that is usual. */
bool is_in_force(const Snapshot *snapshot, const Record *record);
/* Nothing retires it, but its status cannot be read, or is a word of unknown meaning. */
bool may_be_in_force(const Snapshot *snapshot, const Record *record);

/* Why a record governs a file. */
typedef struct {
    const Record *record;
    const Record *cited; /* the record itself, or one that it replaced; NULL if none is cited */
    Str file;            /* these two say where */
    size_t line;
    Reached reached; /* else what the record says */
} Binding;

typedef VEC(Binding) BindingList;

/* A file or folder, and the records that mention it. All files below it share this. */
typedef struct {
    Str path;
    const BindingList *bindings;
} MentionedPath;

/* A citation that binds nobody: of what is not in force, or of a number that several share. */
typedef struct {
    Str path;
    size_t line;
    Str written;
    const Record *record; /* NULL if there is none */
} LapsedCitation;

typedef VEC(LapsedCitation) LapsedCitations;

typedef struct {
    BindingList own;              /* by its citations, and by globs */
    VEC(MentionedPath) mentioned; /* the nearest first; a record may be in several, and in `own` */
    LapsedCitations lapsed;
} Governed;

typedef struct Governance Governance;

/* All that it gives is in `arena`. */
Governance *governance_make(Arena *arena, const Snapshot *snapshot);
/* Each of these adds to `governed`. `path` is from the root, and need not exist. */
void governance_add_citations(Governance *governance, TextFile *file, Governed *governed);
void governance_add_path(Governance *governance, Str path, Governed *governed);

static inline bool governed_by_any(const Governed *governed) {
    return governed->own.count || governed->mentioned.count;
}
/* Each record once, by its closest tie. */
BindingList governed_bindings(Arena *arena, const Governed *governed);

/* What `for` says of one PATH. */
typedef struct {
    const Snapshot *snapshot;
    AskedPath asked;
    BindingList bindings;
    LapsedCitations lapsed; /* each record once; none for a folder */
} Ruling;

typedef SLICE(Ruling) Rulings;

/* A folder has the records that govern it or any file in it. */
Ruling governance_rule_on(Governance *governance, AskedPath asked);

#endif
