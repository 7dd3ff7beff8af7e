/* What the settings make of a file's path, which is from the root. */
#ifndef ADRFIX_REPO_INVENTORY_H
#define ADRFIX_REPO_INVENTORY_H

#include "repo/workspace.h"

/* Whether the `exclude` setting covers it. */
bool inventory_excludes(Arena *scratch, const Settings *settings, Str path);
/* Or the file is vendored, a fixture, or in a folder with settings of its own. */
bool inventory_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                          Str path);
/* Reads its name, by `filename-pattern` if that fits. Fails if a pattern runs away on it. */
bool inventory_read_name(Arena *arena, const Settings *settings, Str path, FileName *name,
                         Error *error);
/* What it would be called in that collection, by its name alone: it may be in another commit. It
 * has no digits unless it is a numbered document. */
Identity inventory_identify(Arena *arena, const Settings *settings, Str collection, Str path);

#endif
