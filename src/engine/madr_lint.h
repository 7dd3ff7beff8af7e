#ifndef ADRFIX_ENGINE_MADR_LINT_H
#define ADRFIX_ENGINE_MADR_LINT_H

/* Takes a project's settings from madr-lint's config, where it has none of its own. A run reads
 * the very text that `init` would write, so the two cannot differ. */
#include "repo/workspace.h"
#include "style/profile.h"

typedef struct {
    SuggestionList settings;
    StrList notes; /* on what has no counterpart */
    size_t folder_line;
    size_t rules_line;
} Translation;

/* Whether `config`, the --config that may be empty, or else the root, leads to such a file. */
bool madr_lint_governs(const Workspace *workspace, Str config);
/* `profile`, if not NULL, is the one asked for. */
bool madr_lint_read_settings(const Workspace *workspace, Str config, const Profile *profile,
                             Settings *settings, Translation *translation, Error *error);
/* The name of a config in the root that is a script; else empty. */
Str madr_lint_script(const Workspace *workspace);

#endif
