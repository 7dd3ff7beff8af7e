/* The files among the records that would be records too, but for their names: those have no number
 * where the others have one, or no extension. */
#ifndef ADRFIX_DISCOVERY_STRAYS_H
#define ADRFIX_DISCOVERY_STRAYS_H

#include "repo/workspace.h"

/* Sorted, from the root. */
StrList strays_find(Workspace *workspace, const Settings *settings);
/* Takes the file into the catalog if it is one, for a command that is to give it its name. Call it
 * before the records are read. Returns whether it did. */
bool strays_adopt(Workspace *workspace, const Settings *settings, Str path);

#endif
