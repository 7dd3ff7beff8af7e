#ifndef ADRFIX_ENGINE_DISCOVERY_H
#define ADRFIX_ENGINE_DISCOVERY_H

/* Collections outside the usual places. The workspace searches; this reads the evidence for it. */
#include "discovery/evidence.h"
#include "discovery/search.h"
#include "engine/project.h"

/* After project_find: adds what a search finds, if the usual places hold nothing, or a PATH or a
 * changed file lies outside them. */
bool discovery_run(Project *project, Error *error);
/* After project_find: all further collections in the root, however large it is. */
FoundList discovery_everywhere(const Project *project);
/* The folders of the collections that the run was meant for, as a quick look shows them, and that
 * it does not check. From the root. */
StrList discovery_unchecked(const Project *project);
/* The files in the collections that were taken for no records, though they may be. */
StrList discovery_passed_over(const Project *project);

#endif
