/* References to records, in every way that people write them. */
#ifndef ADRFIX_RECORD_REFERENCE_H
#define ADRFIX_RECORD_REFERENCE_H

#include "record/catalog.h"

typedef enum {
    REFERENCE_RESOLVED,
    REFERENCE_INDIRECT,  /* only a companion or a sub-record has that number */
    REFERENCE_AMBIGUOUS, /* several records answer to it */
    REFERENCE_UNKNOWN,   /* shaped like one of ours, but there is no such record */
    REFERENCE_NUMBER,    /* a bare number that names no record */
    REFERENCE_FOREIGN,   /* PRD-002, src/db.c, prose */
    REFERENCE_URL,
} ReferenceKind;

typedef enum {
    REMARK_NONE,
    REMARK_DATE,      /* counts in full, but is never rewritten or dropped */
    REMARK_QUALIFIER, /* makes the pair partial */
} Remark;

typedef struct {
    Str text;                 /* as written, with its remark */
    const Identity *target;   /* also set for an indirect reference, and for a deleted record */
    const Lookup *candidates; /* if ambiguous */
    ReferenceKind kind;
    Remark remark;
} Reference;

typedef VEC(Reference) ReferenceList;

/* The references in one value, seen from `from`; none if the value means "none". */
ReferenceList references_read(Arena *arena, const Catalog *catalog, const Identity *from, Str text);
/* Whether `text` opens with a link, a number or a file name. */
bool reference_is_likely(Str text);
/* The ID if it leads from `from` to `target`, else the relative path. */
Str reference_write(Arena *arena, const Catalog *catalog, const Identity *from,
                    const Identity *target);

static inline bool reference_is_plain(const Reference *reference) {
    return reference->kind == REFERENCE_RESOLVED && reference->remark == REMARK_NONE;
}

#endif
