/* Searches the documents of a project for collections, by the names of folders and files and by
 * what the files say. All paths are from the root. */
#ifndef ADRFIX_DISCOVERY_SEARCH_H
#define ADRFIX_DISCOVERY_SEARCH_H

#include "repo/workspace.h"

typedef struct {
    Workspace *workspace;
    const Settings *settings;
    Map whole;     /* the collections that count with all that is in them; they are not searched */
    bool has_any;  /* one of those has a record */
    StrList asked; /* folders given as PATHs: what they lie among does not count against them */
} SearchScope;

/* `paths` are sorted. The documents of a collection that counts whole are yet to be listed. */
FoundList search_collections(const SearchScope *scope, StrList paths);

#endif
