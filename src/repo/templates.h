/* The templates from which a collection's records are written. Paths are from the root. */
#ifndef ADRFIX_REPO_TEMPLATES_H
#define ADRFIX_REPO_TEMPLATES_H

#include "repo/workspace.h"

/* The one for a new record in the folder `place`; empty if there is none. */
Str template_for(Arena *arena, const Workspace *workspace, Str place);

#endif
