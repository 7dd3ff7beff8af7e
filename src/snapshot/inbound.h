#ifndef ADRFIX_SNAPSHOT_INBOUND_H
#define ADRFIX_SNAPSHOT_INBOUND_H

/* Links into the records from the project's other Markdown files. */
#include "repo/workspace.h"

/* For each record, a bit for each Key whose section such a link points to. */
const uint64_t *inbound_sections(Workspace *workspace, const Settings *settings);

#endif
