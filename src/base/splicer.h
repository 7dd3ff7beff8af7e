/* Collects the splices into one text, in any order. */
#ifndef ADRFIX_BASE_SPLICER_H
#define ADRFIX_BASE_SPLICER_H

#include "base/splice.h"

typedef struct {
    Arena *arena;
    Str text;
    SpliceList splices;
} Splicer;

static inline void splicer_replace(Splicer *splicer, size_t start, size_t end, Str text) {
    PUSH(splicer->arena, &splicer->splices, (Splice){{start, end}, text});
}
static inline void splicer_insert(Splicer *splicer, size_t at, Str text) {
    splicer_replace(splicer, at, at, text);
}
static inline void splicer_delete(Splicer *splicer, size_t start, size_t end) {
    splicer_replace(splicer, start, end, (Str){0});
}

#endif
