/* The profile and the settings that follow the records' style, each with its reason. */
#ifndef ADRFIX_STYLE_PROFILE_H
#define ADRFIX_STYLE_PROFILE_H

#include "style/style.h"

typedef struct {
    Convention convention;
    Str reason;
} Detection;

/* For a repository that has chosen no profile. */
Detection profile_detect(Arena *arena, const Snapshot *snapshot);
/* Such as "madr with `status-case: title`". */
Str profile_describe(Arena *arena, Convention convention);

typedef struct {
    const char *setting;
    Str value; /* YAML */
    Str reason;
} Suggestion;

typedef VEC(Suggestion) SuggestionList;

/* What `init` writes. A profile that somebody has chosen keeps its presets. */
SuggestionList profile_suggest(Arena *arena, const Snapshot *snapshot);
/* The value of a setting that is a list. */
Str suggestion_list(Arena *arena, StrList values);
/* The text of a settings file. */
Str suggestions_write(Arena *arena, SuggestionList suggestions);

#endif
