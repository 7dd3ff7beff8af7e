#ifndef ADRFIX_STYLE_HOUSE_STYLE_H
#define ADRFIX_STYLE_HOUSE_STYLE_H

/* The settings that follow the records' habits, each with its reason. */
#include "style/habits.h"

typedef struct {
    const char *setting;
    Str value; /* YAML */
    Str reason;
} Suggestion;

typedef VEC(Suggestion) SuggestionList;

/* What the suggestions start from. */
typedef struct {
    Str reason;
    Profile profile;
    bool forward_only;
    bool is_fixed; /* the profile's own presets are left as they are */
} Outset;

SuggestionList house_style(Arena *arena, const Habits *habits, Outset outset);
/* The text of a settings file. */
Str suggestions_write(Arena *arena, SuggestionList suggestions);

#endif
