#ifndef ADRFIX_ENGINE_MADR_LINT_CONFIG_H
#define ADRFIX_ENGINE_MADR_LINT_CONFIG_H

/* Says in adrfix's settings what `.madrlintrc.json` says. A run reads the very text that `init`
 * would write, so the two cannot differ. */
#include "base/json_file.h"
#include "style/profile.h"

typedef struct {
    SuggestionList settings;
    StrList notes; /* on what has no counterpart */
    size_t folder_line;
    size_t rules_line;
} Translation;

/* `has_default_folder`: docs/adr exists, and so is the collection unless the file names another. */
bool madr_lint_translate(Arena *arena, const JsonFile *config, bool has_default_folder,
                         Translation *translation, Error *error);

#endif
