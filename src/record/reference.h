#ifndef ADRFIX_RECORD_REFERENCE_H
#define ADRFIX_RECORD_REFERENCE_H

/* References to records, in every way that people write them. */
#include "markdown/link.h"
#include "repo/catalog.h"

typedef enum {
    REFERENCE_RESOLVED,
    REFERENCE_INDIRECT,  /* only a companion or a sub-record has that number */
    REFERENCE_AMBIGUOUS, /* several records answer to it */
    REFERENCE_UNKNOWN,   /* shaped like one of ours, but there is no such record */
    REFERENCE_TORN,      /* a link whose text names one record, and its target another */
    REFERENCE_NUMBER,    /* a bare number that names no record */
    REFERENCE_FOREIGN,   /* PRD-002, src/db.c, prose */
    REFERENCE_URL,       /* or an ID that may be of another series; neither is reported or edited */
} ReferenceKind;

typedef enum {
    REMARK_NONE,
    REMARK_NOTE,      /* a date or a title: it counts in full, and is never rewritten */
    REMARK_QUALIFIER, /* makes the pair partial */
} Remark;

typedef enum { SYNTAX_TEXT, SYNTAX_INLINE_LINK, SYNTAX_DEFINED_LINK, SYNTAX_WIKI_LINK } Syntax;

typedef struct {
    Str text;                 /* as written, with its remark */
    const Identity *target;   /* also set for an indirect reference, and for a deleted record */
    const Lookup *candidates; /* if ambiguous; if torn, the link's target; what a URL may name */
    ReferenceKind kind;
    Remark remark;
    Str qualifier; /* its words, if they are all that qualifies it: they may be the target's title
                    */
    Syntax syntax;
    bool is_limited; /* its qualifier says outright that only a part is meant */
} Reference;

typedef VEC(Reference) ReferenceList;

/* Where references are read from. */
typedef struct {
    Arena *scratch;
    const Catalog *catalog;
    const Identity *record;
    LinkList definitions;
} Viewpoint;

/* The references in one value; none if the value means "none". */
ReferenceList references_read(const Viewpoint *from, Str text);

/* These are in resolve.c. The first takes an ID, a name, a path or a URL, with nothing else. */
Reference resolve_name(const Viewpoint *from, Str text);
/* `text` is the whole of `number`. */
Reference resolve_id(const Viewpoint *from, Str text, Number number);
/* By its target, checked against its text, with the remark that its text or title makes. */
Reference resolve_link(const Viewpoint *from, const Link *link);
/* What a link's target names, whatever the link's text. */
Reference reference_resolve_link(const Viewpoint *from, Str target);
/* The record or companion that a link stands for, whatever its text; else NULL. A route or a URL of
 * any host counts if it ends in one's name, which is too little for a relation. */
const Identity *link_leads_to(const Viewpoint *from, const Link *link);
/* The record or companion at exactly that path from the root; else NULL. */
const Identity *record_at(const Viewpoint *from, Str path);

/* Whether `text`, as a whole value, names `target` and nothing else. */
bool reference_reads_back(const Viewpoint *from, Str text, const Identity *target);
/* The ID if it leads to `target`, else the relative path. */
Str reference_write(const Viewpoint *from, const Identity *target);

/* It names exactly one file. */
static inline bool reference_is_found(const Reference *reference) {
    return reference->kind == REFERENCE_RESOLVED || reference->kind == REFERENCE_INDIRECT;
}

/* It is meant for a record, whether or not it names one. */
static inline bool reference_is_ours(const Reference *reference) {
    return reference->kind != REFERENCE_NUMBER && reference->kind != REFERENCE_FOREIGN &&
           reference->kind != REFERENCE_URL;
}

static inline bool reference_is_plain(const Reference *reference) {
    return reference->kind == REFERENCE_RESOLVED && reference->remark == REMARK_NONE;
}

/* Whether an ambiguous or torn reference could be meant for `target`. */
bool reference_may_mean(const Reference *reference, const Identity *target);

/* Adds the words that follow its ID. They are only a note if they repeat the record's name. */
Reference reference_qualified(Reference reference, Str words, bool is_limited);
/* Whether it is qualified by more than its target's `title`, which only the graph knows. */
bool reference_is_qualified(const Reference *reference, Str title);

static inline Reference reference_limited(Reference reference) {
    reference.remark = REMARK_QUALIFIER;
    reference.qualifier = (Str){0};
    reference.is_limited = true;
    return reference;
}

#endif
