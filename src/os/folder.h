/* Listing folders, and the shell's wildcards. */
#ifndef ADRFIX_OS_FOLDER_H
#define ADRFIX_OS_FOLDER_H

#include "os/file.h"

typedef struct {
    Str name;
    FileKind kind; /* of a symbolic link itself */
} FolderEntry;

typedef VEC(FolderEntry) FolderListing;

/* All but `.` and `..`, in no fixed order. After an error, it has what was read until then. */
bool folder_read(Arena *arena, Str folder, FolderListing *listing, Error *error);

/* Whether the folder of `path` has an entry of exactly its name. */
bool folder_lists(Str path);

/* The paths that match as seen from the absolute `folder`, sorted. */
StrList wildcard_expand(Arena *arena, Str folder, Str pattern);
/* `*` crosses folders. */
bool wildcard_matches(Str pattern, Str text);

#endif
