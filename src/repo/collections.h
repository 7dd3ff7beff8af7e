/* Finds the folders that hold records. All paths here are absolute; results are real paths, and
 * may come twice. */
#ifndef ADRFIX_REPO_COLLECTIONS_H
#define ADRFIX_REPO_COLLECTIONS_H

#include "config/settings.h"

bool collection_has_usual_name(Str folder);
/* The outermost folder with a usual name that holds `path` and lies in `root`; else empty. */
Str collection_around(Arena *arena, Str root, Str path);

/* Adds the collections of the settings; else those that the root's own files and names show. */
bool collections_of_root(Arena *arena, Str root, const Settings *settings, StrList *found,
                         Error *error);
/* Adds what a folder given as PATH brings. */
void collections_of_path(Arena *arena, Str root, Str folder, const Settings *settings,
                         StrList *found);

#endif
