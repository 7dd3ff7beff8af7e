/* What of a folder may hold records, and what its name says of it. */
#ifndef ADRFIX_REPO_FOLDER_H
#define ADRFIX_REPO_FOLDER_H

#include "os/folder.h"

/* The subfolders and documents of `folder`, which is absolute, in no fixed order. */
bool folder_list(Arena *arena, Str folder, FolderListing *listing, Error *error);

typedef enum {
    FOLDER_ORDINARY,
    FOLDER_VENDORED, /* other people's code, which is never entered */
    FOLDER_DATA,     /* fixtures and bundles: their links and programs are not the team's */
    FOLDER_ASIDE,    /* tests, samples and copies: what looks like a record there is none */
} FolderKind;

FolderKind folder_kind(Str name);
/* Hidden or vendored. */
bool folder_is_foreign(Str name);
/* By any folder above the file. */
bool path_is_vendored_or_data(Str path);

#endif
