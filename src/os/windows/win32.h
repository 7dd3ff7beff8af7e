/* What the files of this folder share: text and errors in Windows' own form. */
#ifndef ADRFIX_OS_WINDOWS_WIN32_H
#define ADRFIX_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "base/error.h"

wchar_t *wide_text(Arena *arena, Str text);
/* `length` is -1 for all before the first NUL. */
Str narrow_text(Arena *arena, const wchar_t *text, int length);
/* Absolute, and of any length. A name that only Windows would read as more than one, such as `a\b`
 * or `a:b`, gives a path at which there can be no file. */
const wchar_t *wide_path(Arena *arena, Str path);

/* Sets errno from the last call's failure. */
void errno_from_system(void);
/* Does that, and then error_from_errno. */
bool error_from_system(Error *error, const char *action, Str path);

/* Opens a file or folder that exists, and lets others do with it what they like. */
HANDLE open_shared(Str path, DWORD access, DWORD flags);

/* From Windows' ticks since 1601 to nanoseconds since 1970. */
uint64_t nanoseconds_of(int64_t ticks);

#endif
