/* Which folders are collections: those that the settings or a tool's file name, those in the usual
 * places, those that the PATHs bring, and those that a search finds. */
#ifndef ADRFIX_DISCOVERY_DISCOVERY_H
#define ADRFIX_DISCOVERY_DISCOVERY_H

#include "repo/workspace.h"

/* Fills in the workspace's collections, catalog and files. It may run again. */
bool discovery_run(Workspace *workspace, const Settings *settings, Error *error);
/* The collections that only the `collections` setting keeps out of the run. */
FoundList discovery_everywhere(Workspace *workspace, const Settings *settings);
/* Whether `path`, a file or a folder, holds or is one of the collection's records. */
bool found_touches(const Found *found, Str path);
/* The files in the collections that were taken for no records, though they read as such or are
 * named so. */
StrList discovery_passed_over(Workspace *workspace, const Settings *settings);
/* A notice, if a tool's file names a folder that is gone; else empty. */
Str discovery_stale_folder(const Workspace *workspace);

/* The two steps of discovery_run, in search.c and roles.c. */

typedef struct {
    Workspace *workspace;
    const Settings *settings;
    Map whole;     /* the collections that count with all that is in them; they are not searched */
    bool has_any;  /* one of those has a record */
    StrList asked; /* folders given as PATHs: what they lie among does not count against them */
} SearchScope;

/* `paths` are sorted. The documents of a collection that counts whole are yet to be listed. */
FoundList search_collections(const SearchScope *scope, StrList paths);
/* Fills in the catalog and the files from the workspace's `finds`, which are in order. */
bool roles_assign(Workspace *workspace, const Settings *settings, Error *error);

#endif
