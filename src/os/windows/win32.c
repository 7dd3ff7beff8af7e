#include "os/windows/win32.h"

#include <errno.h>

#include "base/path.h"
#include "os/windows/memmem.h"

wchar_t *wide_text(Arena *arena, Str text) {
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, text.len + 1);
    MultiByteToWideChar(CP_UTF8, 0, str_chars(text), (int)text.len, wide, (int)text.len);
    return wide;
}

Str narrow_text(Arena *arena, const wchar_t *text, int length) {
    enum { MOST_BYTES_A_UNIT = 3 };
    int units = length < 0 ? (int)wcslen(text) : length;
    char *bytes = NEW_ARRAY(arena, char, (size_t)units *MOST_BYTES_A_UNIT + 1);
    int len =
        WideCharToMultiByte(CP_UTF8, 0, text, units, bytes, units * MOST_BYTES_A_UNIT, NULL, NULL);
    return (Str){bytes, (size_t)len};
}

static bool is_share(Str path) {
    return str_starts(path, STR("//"));
}

size_t path_root_length(Str path) {
    if (is_letter(str_at(path, 0)) && str_starts(str_from(path, 1), STR(":/")))
        return STR("C:/").len;
    if (!is_share(path))
        return str_at(path, 0) == '/';
    Str below = str_from(path, STR("//").len);
    str_cut(&below, '/');
    str_cut(&below, '/');
    return path.len - below.len;
}

/* `\\?\C:\a` and `\\?\UNC\host\share` are the forms for long paths, and `/C:/a` is a URI's. */
Str path_from_system(Arena *arena, Str written) {
    char *bytes = arena_copy(arena, str_chars(written), written.len);
    for (size_t i = 0; i < written.len; i++)
        if (bytes[i] == '\\')
            bytes[i] = '/';
    Str path = {bytes, written.len};
    if (str_starts(path, STR("//?/UNC/")))
        path = CONCAT(arena, STR("/"), str_from(path, STR("//?/UNC").len));
    else if (str_starts(path, STR("//?/")))
        path = str_from(path, STR("//?/").len);
    else if (str_at(path, 0) == '/' && str_at(path, 2) == ':')
        path = str_from(path, 1);
    if (is_share(path) && !path_has_name(path) && str_last(path) != '/')
        return CONCAT(arena, path, STR("/"));
    return path;
}

const wchar_t *wide_path(Arena *arena, Str path) {
    Str names = str_from(path, path_root_length(path));
    if (!path.len || str_has_any(names, "\\:") || str_find_char(path, '\0') != NOT_FOUND)
        return L"";
    const wchar_t *wide = wide_text(arena, path);
    DWORD room = GetFullPathNameW(wide, 0, NULL, NULL);
    wchar_t *full = NEW_ARRAY(arena, wchar_t, room + 1);
    GetFullPathNameW(wide, room, full, NULL);
    Str whole = narrow_text(arena, full, -1);
    if (str_starts(whole, STR("\\\\.\\"))) /* `NUL` and `CON` are devices in every folder. */
        return L"";
    return wide_text(arena, str_starts(whole, STR("\\\\"))
                                ? CONCAT(arena, STR("\\\\?\\UNC"), str_from(whole, 1))
                                : CONCAT(arena, STR("\\\\?\\"), whole));
}

void errno_from_system(void) {
    static const struct {
        DWORD failure;
        int meaning;
    } MEANINGS[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},    {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_NAME, ENOENT},      {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},      {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_DIRECTORY, ENOTDIR},        {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_ALREADY_EXISTS, EEXIST},    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_ACCESS_DENIED, EACCES},     {ERROR_INVALID_OWNER, EPERM},
        {ERROR_PRIVILEGE_NOT_HELD, EPERM}, {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_LOCK_VIOLATION, EBUSY},     {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_DISK_FULL, ENOSPC},         {ERROR_HANDLE_DISK_FULL, ENOSPC},
    };
    DWORD failure = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < COUNT_OF(MEANINGS); i++)
        if (MEANINGS[i].failure == failure)
            errno = MEANINGS[i].meaning;
}

bool error_from_system(Error *error, const char *action, Str path) {
    errno_from_system();
    return error_from_errno(error, action, path);
}

HANDLE open_shared(Str path, DWORD access, DWORD flags) {
    Arena scratch = {0};
    HANDLE file = CreateFileW(wide_path(&scratch, path), access,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD failure = GetLastError();
    arena_free(&scratch);
    SetLastError(failure);
    return file;
}

uint64_t nanoseconds_of(int64_t ticks) {
    enum { NANOSECONDS_A_TICK = 100 };
    const int64_t ticks_until_1970 = 116444736000000000;
    return (uint64_t)(ticks - ticks_until_1970) * NANOSECONDS_A_TICK;
}

void *memmem(const void *text, size_t length, const void *needle, size_t needle_length) {
    if (needle_length == 0)
        return (void *)text;
    const char *end = (const char *)text + length;
    for (const char *at = text; (at = memchr(at, *(const char *)needle, (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= needle_length && memcmp(at, needle, needle_length) == 0)
            return (void *)at;
    return NULL;
}
