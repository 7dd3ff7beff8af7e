#ifndef ADRFIX_STYLE_HABITS_H
#define ADRFIX_STYLE_HABITS_H

/* How the records are worded now, in counts. */
#include "snapshot/snapshot.h"
#include "status/status_case.h"
#include "style/dialect.h"
#include "tools/readers.h"

typedef struct {
    Str word;
    size_t uses;
    bool is_held;    /* by a reader */
    bool is_suspect; /* it is a known misspelling */
} WordUse;

typedef struct {
    VEC(WordUse) uses;
    Map places;
} WordCount;

typedef struct {
    const Snapshot *snapshot;
    WordCount inverse_keys;
    WordCount statuses;  /* other than the five */
    size_t forward_only; /* supersessions that stand only in the newer record's key */
    CaseTally cases;     /* of the statuses in frontmatter */
    size_t naming_successor;
    size_t hiding_successor;
    size_t day_first;
    size_t month_first;
    size_t ambiguous_dates;
} Habits;

Habits habits_count(Arena *arena, const Snapshot *snapshot, Readers *readers);
/* The style of most references in the supersession keys. */
ReferenceStyle habits_reference_style(const Record *const *records, size_t count);
/* Whether `inverse-key: none` is worth a try beside the profile's own. */
bool habits_allow_forward_only(const Habits *habits, Profile profile);

#endif
