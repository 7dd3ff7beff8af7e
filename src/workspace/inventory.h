/* Decides which files of the collections are records. */
#ifndef ADRFIX_WORKSPACE_INVENTORY_H
#define ADRFIX_WORKSPACE_INVENTORY_H

#include "workspace/workspace.h"

/* Fills in the catalog, whose collections are known, and the files. */
bool inventory_take(Workspace *workspace, const Settings *settings, StrList deleted, Error *error);

#endif
