#ifndef ADRFIX_RECORD_SUPPRESSION_H
#define ADRFIX_RECORD_SUPPRESSION_H

/* Comments that silence rules: adrfix's own, and madr-lint's. */
#include "base/splice.h"
#include "forms/document.h"

/* A file with more than this is silenced whole, which errs on the side of not editing. */
enum { MAX_SUPPRESSIONS = 256 };

typedef struct {
    Str rule;                   /* as written; empty for all rules */
    Span span;                  /* what it covers */
    const Statement *statement; /* if that is one statement */
    Str misspelt;               /* a directive that adrfix does not know; it covers nothing */
    bool is_past_limit;         /* it stands for more than MAX_SUPPRESSIONS */
} Suppression;

typedef SLICE(const Suppression) Suppressions;

Suppressions suppressions_read(Arena *arena, const Document *document);
/* Of a text that is no record or page: Markdown, or a program in any language. */
Suppressions suppressions_in_text(Arena *arena, Str path, Str text);

bool suppressions_cover(Suppressions suppressions, const char *rule, size_t offset);
/* Whether a comment is about this statement, and would be about something else without it. */
bool suppressions_need(Suppressions suppressions, const Statement *statement);
/* Whether each of `after` covers what one of `before` did, before the splices. */
bool suppressions_keep_their_reach(Suppressions before, SpliceList splices, Suppressions after);

#endif
