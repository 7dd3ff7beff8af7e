/* Decides which files of the collections are records. */
#ifndef ADRFIX_REPO_INVENTORY_H
#define ADRFIX_REPO_INVENTORY_H

#include "repo/workspace.h"

/* Fills in the catalog, whose collections are known, and the files. */
bool inventory_take(Workspace *workspace, const Settings *settings, Error *error);
/* Whether the `exclude` setting covers `path`, from the root. */
bool inventory_excludes(Arena *scratch, const Settings *settings, Str path);
/* Or the file is vendored, a fixture, or in a folder with settings of its own. */
bool inventory_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                          Str path);
/* What a file would be called in that collection, by its name alone: it may be in another commit.
 * It has no digits unless it is a numbered document. */
Identity inventory_identify(Arena *arena, const Settings *settings, Str collection, Str path);

#endif
