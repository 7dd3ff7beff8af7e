/* Searches a list of files for collections, by the names of folders and files and by what the
 * files say. All paths are from the root. */
#ifndef ADRFIX_DISCOVERY_SEARCH_H
#define ADRFIX_DISCOVERY_SEARCH_H

#include "repo/workspace.h"

/* The workspace's collections are not searched. */
typedef struct {
    const Workspace *workspace;
    const Settings *settings;
    StrList asked; /* folders given as PATHs: what they lie among does not count against them */
} SearchScope;

/* The result is in the workspace's arena, in order. */
FoundList search_collections(const SearchScope *scope, StrList paths);
/* Whether the file's name and place let it be a record that a search could find. */
bool search_could_take(const SearchScope *scope, Str path);
/* Whether `path`, a file or a folder, holds or is one of the collection's records. */
bool found_touches(const Found *found, Str path);

#endif
