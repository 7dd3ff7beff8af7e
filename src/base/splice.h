/* A change to a text, as replacements of spans. Lists are sorted and free of overlaps. */
#ifndef ADRFIX_BASE_SPLICE_H
#define ADRFIX_BASE_SPLICE_H

#include "base/str.h"

typedef struct {
    Span span;
    Str text;
} Splice;

typedef VEC(Splice) SpliceList;

/* Sorts a list made in any order. Insertions at one offset keep their order, and overlapping
 * deletions merge. False if anything else overlaps. */
bool splices_sort(Arena *scratch, SpliceList *splices);
/* With the texts. */
SpliceList splices_copy(Arena *arena, SpliceList splices);
/* The result ends in a NUL. */
Str splices_apply(Arena *arena, Str text, SpliceList splices);
/* The text of `span`, with those that lie in it. */
Str splices_apply_within(Arena *arena, Str text, Span span, SpliceList splices);
/* One list with the effect of `first` and then `second`. `result` is the text after both;
 * the new list's texts are slices of it. */
SpliceList splices_compose(Arena *arena, SpliceList first, SpliceList second, Str result);

/* Follows offsets through a list. Rising offsets cost one pass over it. */
typedef struct {
    SpliceList splices;
    size_t passed;  /* how many splices lie before the last offset */
    size_t old_end; /* where the last of those ends, in the old text and in the new */
    size_t new_end;
} SpliceCursor;

/* An offset inside changed text maps to the start of the change. */
size_t splices_to_new(SpliceCursor *cursor, size_t old_offset);
size_t splices_to_old(SpliceCursor *cursor, size_t new_offset);
/* Whether one of them overlaps `span`. They may be in any order. */
bool splices_touch(SpliceList splices, Span span);

#endif
