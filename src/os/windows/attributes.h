/* What a file has besides its text: owner, ACL, flags and named streams. */
#ifndef ADRFIX_OS_WINDOWS_ATTRIBUTES_H
#define ADRFIX_OS_WINDOWS_ATTRIBUTES_H

#include "os/file.h"
#include "os/windows/win32.h"

/* `tag` counts only for a reparse point. A junction is a link. */
FileKind attributes_kind(DWORD attributes, DWORD tag);

/* What CreateFileW takes to make a file like another. */
typedef struct {
    SECURITY_ATTRIBUTES security;
    DWORD flags;
} Likeness;

bool attributes_read(Arena *arena, Str model, Likeness *likeness, Error *error);
/* Such as the mark of a download. */
bool attributes_copy_streams(Arena *scratch, Str model, Str path, Error *error);

bool attributes_name_this_user(Str path);

#endif
