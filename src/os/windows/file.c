#include <errno.h>

#include "base/path.h"
#include "os/system.h"
#include "os/windows/attributes.h"

const bool SYSTEM_IGNORES_CASE = true;

static bool describe(HANDLE file, FileInfo *info) {
    if (GetFileType(file) != FILE_TYPE_DISK) {
        *info = (FileInfo){FILE_SPECIAL};
        return true;
    }
    BY_HANDLE_FILE_INFORMATION found;
    FILE_BASIC_INFO times;
    FILE_ATTRIBUTE_TAG_INFO tag = {0};
    if (!GetFileInformationByHandle(file, &found) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times) ||
        (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
         !GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag)))
        return false;
    *info = (FileInfo){attributes_kind(found.dwFileAttributes, tag.ReparseTag),
                       (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow,
                       found.dwVolumeSerialNumber,
                       (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow,
                       nanoseconds_of(times.LastWriteTime.QuadPart),
                       nanoseconds_of(times.ChangeTime.QuadPart)};
    return true;
}

/* If it fails, errno says why. */
static bool examine(Str path, DWORD flags, FileInfo *info) {
    *info = (FileInfo){FILE_ABSENT};
    HANDLE file = open_shared(path, FILE_READ_ATTRIBUTES, flags);
    bool ok = file != INVALID_HANDLE_VALUE && describe(file, info);
    errno_from_system();
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    return ok;
}

bool file_examine(Str path, FileInfo *info, Error *error) {
    return examine(path, FILE_FLAG_OPEN_REPARSE_POINT, info) || errno == ENOENT ||
           errno == ENAMETOOLONG || error_from_errno(error, "read", path);
}

FileInfo file_target_info(Str path) {
    FileInfo info;
    examine(path, 0, &info);
    return info;
}

static bool read_open_file(Arena *arena, HANDLE file, Str shown, size_t limit, FileContent *content,
                           Error *error) {
    FileInfo info;
    if (!describe(file, &info))
        return error_from_system(error, "read", shown);
    if (info.kind != FILE_REGULAR)
        return error_set(error, ERROR_FILE, "cannot read %.*s: it is no regular file", FMT(shown));
    size_t size = info.size > limit ? limit + 1 : info.size;
    char *bytes = arena_alloc(arena, size + 1);
    DWORD len = 0;
    if (!ReadFile(file, bytes, (DWORD)size, &len, NULL))
        return error_from_system(error, "read", shown);
    bytes[len] = '\0';
    *content = (FileContent){{bytes, len}, {info.size, info.inode, info.modified}};
    return true;
}

/* A link is looked for first, since a file that a cloud keeps opens only if it is followed. */
bool system_read_file(Arena *arena, Str path, Str shown, Links links, size_t limit,
                      FileContent *content, Error *error) {
    if (links == LINKS_REFUSED && file_info(path).kind == FILE_LINK)
        return error_set(error, ERROR_FILE, "cannot read %.*s: it is a link", FMT(shown));
    HANDLE file = open_shared(path, GENERIC_READ, 0);
    if (file == INVALID_HANDLE_VALUE)
        return error_from_system(error, "read", shown);
    bool ok = read_open_file(arena, file, shown, limit, content, error);
    CloseHandle(file);
    return ok;
}

bool file_real_path(Arena *arena, Str path, Str *real, Error *error) {
    HANDLE file = open_shared(path, FILE_READ_ATTRIBUTES, 0);
    if (file == INVALID_HANDLE_VALUE)
        return error_from_system(error, "find", path);
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, FILE_NAME_NORMALIZED) + 1;
    wchar_t *wide = NEW_ARRAY(arena, wchar_t, room);
    bool ok = GetFinalPathNameByHandleW(file, wide, room, FILE_NAME_NORMALIZED) ||
              error_from_system(error, "find", path);
    CloseHandle(file);
    if (ok)
        *real = path_join(arena, path_from_system(arena, narrow_text(arena, wide, -1)), (Str){0});
    return ok;
}

bool file_is_own(Str path) {
    return file_info(path).kind == FILE_REGULAR && attributes_name_this_user(path);
}
