#ifndef ADRFIX_DISCOVERY_DISCOVERY_H
#define ADRFIX_DISCOVERY_DISCOVERY_H

/* When to search for collections outside the usual places, once the workspace has looked in
 * those, and what to tell the user of the rest. */
#include "discovery/evidence.h"
#include "discovery/search.h"

/* Adds what a search finds, if the usual places hold nothing, or a PATH or a
 * changed file lies outside them. */
bool discovery_run(Workspace *workspace, const Settings *settings, Error *error);
/* All further collections in the root, however large it is. */
FoundList discovery_everywhere(Workspace *workspace, const Settings *settings);
/* The folders of the collections that the run was meant for, as a quick look shows them, and that
 * it does not check. From the root. */
StrList discovery_unchecked(Workspace *workspace, const Settings *settings);
/* The files in the collections that were taken for no records, though they may be. */
StrList discovery_passed_over(Workspace *workspace, const Settings *settings);

/* Where the records are now, if the folder that names their collection is gone. For one in the
 * `collections` setting that is added to the error; for that in `.adr-dir` it is a notice, or
 * empty. */
void discovery_explain_moved(Workspace *workspace, const Settings *settings, Error *error);
Str discovery_moved_adr_dir(Workspace *workspace, const Settings *settings);

#endif
