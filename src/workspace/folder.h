/* Listing folders. */
#ifndef ADRFIX_WORKSPACE_FOLDER_H
#define ADRFIX_WORKSPACE_FOLDER_H

#include "base/error.h"

typedef struct {
    Str name;
    bool is_folder; /* a real one: links to folders are not followed */
    bool is_link;
} FolderEntry;

typedef VEC(FolderEntry) FolderListing;

/* The subfolders and documents of `folder`, which is absolute, in no fixed order. */
bool folder_list(Arena *arena, Str folder, FolderListing *listing, Error *error);
/* Hidden folders and other people's code. */
bool folder_is_foreign(Str name);

#endif
