/* Which documents of the collections are records, which are their companions, and which neither. */
#ifndef ADRFIX_DISCOVERY_ROLES_H
#define ADRFIX_DISCOVERY_ROLES_H

#include "repo/workspace.h"

/* Fills in the catalog and the files from the workspace's `finds`, which are in order. */
bool roles_assign(Workspace *workspace, const Settings *settings, Error *error);

#endif
