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

/* A link is looked for first, since a file that a cloud keeps opens only if it is followed. */
bool system_open_file(Str path, Links links, OpenedFile *file) {
    if (links == LINKS_REFUSED && file_info(path).kind == FILE_LINK) {
        errno = ELOOP;
        return false;
    }
    file->handle = open_shared(path, GENERIC_READ, 0);
    if (file->handle != INVALID_HANDLE_VALUE && describe(file->handle, &file->info))
        return true;
    errno_from_system();
    if (file->handle != INVALID_HANDLE_VALUE)
        system_close_file(*file);
    return false;
}

bool system_read_file(OpenedFile file, char *bytes, size_t size, size_t *len) {
    DWORD got = 0;
    if (*len < size && !ReadFile(file.handle, bytes + *len, (DWORD)(size - *len), &got, NULL)) {
        errno_from_system();
        return false;
    }
    *len += got;
    return true;
}

void system_close_file(OpenedFile file) {
    CloseHandle(file.handle);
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
