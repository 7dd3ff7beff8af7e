/* The settings under which the records need the fewest changes. */
#ifndef ADRFIX_ANALYSIS_HOUSE_STYLE_H
#define ADRFIX_ANALYSIS_HOUSE_STYLE_H

#include "analysis/convention.h"
#include "analysis/corpus.h"

typedef struct {
    const char *setting;
    Str value; /* YAML */
    Str reason;
} Suggestion;

typedef VEC(Suggestion) SuggestionList;

/* Unless `may_depart`, the profile's own presets are left as they are. */
SuggestionList house_style(Arena *arena, const Corpus *corpus, Detection detection,
                           bool may_depart);

#endif
