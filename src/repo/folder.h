/* What of a folder may hold records. */
#ifndef ADRFIX_REPO_FOLDER_H
#define ADRFIX_REPO_FOLDER_H

#include "os/folder.h"

/* The subfolders and documents of `folder`, which is absolute, in no fixed order. */
bool folder_list(Arena *arena, Str folder, FolderListing *listing, Error *error);
/* Hidden folders and other people's code. */
bool folder_is_foreign(Str name);

#endif
