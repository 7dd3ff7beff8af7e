#include "os/disk.h"

#include <errno.h>

#include "os/windows/attributes.h"

typedef enum {
    OPERATION_LINK,
    OPERATION_REPLACE,
    OPERATION_RENAME,
    OPERATION_DELETE,
    OPERATION_MAKE_FOLDER,
    OPERATION_REMOVE_FOLDER,
} Operation;

/* Windows deletes no file that is marked read-only. */
static BOOL delete_file(const wchar_t *path) {
    return DeleteFileW(path) ||
           (GetLastError() == ERROR_ACCESS_DENIED &&
            SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL) && DeleteFileW(path));
}

static BOOL attempt(Operation operation, const wchar_t *path, const wchar_t *other) {
    switch (operation) {
    case OPERATION_LINK:
        return CreateHardLinkW(other, path, NULL);
    case OPERATION_REPLACE:
        return MoveFileExW(path, other, MOVEFILE_WRITE_THROUGH | MOVEFILE_REPLACE_EXISTING);
    case OPERATION_RENAME:
        return MoveFileExW(path, other, MOVEFILE_WRITE_THROUGH);
    case OPERATION_DELETE:
        return delete_file(path);
    case OPERATION_MAKE_FOLDER:
        return CreateDirectoryW(path, NULL);
    case OPERATION_REMOVE_FOLDER:
        return RemoveDirectoryW(path);
    }
    return FALSE;
}

/* A virus scanner or an indexer holds each new file open for a moment, so a refusal is waited out
 * for a second. If it fails, errno says why. */
static bool perform(Operation operation, Str path, Str other) {
    enum { LONGEST_PAUSE_MILLISECONDS = 512 };
    Arena scratch = {0};
    const wchar_t *wide = wide_path(&scratch, path);
    const wchar_t *wide_other = wide_path(&scratch, other);
    bool ok = false;
    for (DWORD pause = 1;; pause *= 2) {
        ok = attempt(operation, wide, wide_other);
        errno_from_system();
        bool may_pass = operation != OPERATION_LINK && (errno == EBUSY || errno == EACCES);
        if (ok || !may_pass || pause > LONGEST_PAUSE_MILLISECONDS)
            break;
        Sleep(pause);
    }
    arena_free(&scratch);
    return ok;
}

/* Only a handle that may write can flush, so each file is flushed here. */
static bool create(Arena *scratch, Str path, Str content, const Str *model, Error *error) {
    Likeness likeness = {{sizeof likeness.security}};
    if (model && !attributes_read(scratch, *model, &likeness, error))
        return false;
    HANDLE file = CreateFileW(wide_path(scratch, path), GENERIC_WRITE, 0, &likeness.security,
                              CREATE_NEW, likeness.flags | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return model && GetLastError() == ERROR_INVALID_OWNER
                   ? error_from_system(error, "keep the owner of", *model)
                   : error_from_system(error, "create", path);
    DWORD written = 0;
    bool ok = (WriteFile(file, str_chars(content), (DWORD)content.len, &written, NULL) &&
               FlushFileBuffers(file)) ||
              error_from_system(error, "write", path);
    CloseHandle(file);
    ok = ok && (!model || attributes_copy_streams(scratch, *model, path, error));
    if (!ok)
        disk_remove(path, NULL);
    return ok;
}

bool disk_create(Str path, Str content, Error *error) {
    Arena scratch = {0};
    bool ok = create(&scratch, path, content, NULL, error);
    arena_free(&scratch);
    return ok;
}

bool disk_create_like(Str path, Str content, Str model, Error *error) {
    Arena scratch = {0};
    bool ok = create(&scratch, path, content, &model, error);
    arena_free(&scratch);
    return ok;
}

bool disk_back_up(Str path, Str backup, Str content, Error *error) {
    return perform(OPERATION_LINK, path, backup) || disk_create_like(backup, content, path, error);
}

/* A folder cannot replace anything, not even itself under another letter case. */
bool disk_rename(Str from, Str to, Error *error) {
    Operation operation =
        file_info(from).kind == FILE_FOLDER ? OPERATION_RENAME : OPERATION_REPLACE;
    return perform(operation, from, to) || error_from_errno(error, "replace", to);
}

bool disk_rename_to_free_name(Str from, Str to, Error *error) {
    return perform(OPERATION_RENAME, from, to) || error_from_errno(error, "create", to);
}

static bool was_absent(void) {
    return errno == ENOENT || errno == ENAMETOOLONG;
}

bool disk_remove(Str path, Error *error) {
    return perform(OPERATION_DELETE, path, (Str){0}) || was_absent() ||
           error_from_errno(error, "remove", path);
}

bool disk_create_folder(Str path, Error *error) {
    return perform(OPERATION_MAKE_FOLDER, path, (Str){0}) ||
           error_from_errno(error, "create", path);
}

bool disk_remove_empty_folder(Str path, Error *error) {
    return perform(OPERATION_REMOVE_FOLDER, path, (Str){0}) || errno != EIO ||
           error_from_errno(error, "remove", path);
}

/* Every file was flushed when it was made. Some network shares have nothing to flush for a folder.
 */
bool disk_flush(StrList files, StrList folders, Error *error) {
    (void)files;
    EACH (const Str, path, folders) {
        HANDLE folder = open_shared(*path, GENERIC_WRITE, 0);
        if (folder == INVALID_HANDLE_VALUE)
            return error_from_system(error, "flush", *path);
        bool ok = FlushFileBuffers(folder) || GetLastError() == ERROR_INVALID_FUNCTION ||
                  GetLastError() == ERROR_NOT_SUPPORTED || error_from_system(error, "flush", *path);
        CloseHandle(folder);
        if (!ok)
            return false;
    }
    return true;
}

/* A folder cannot be locked, so a kernel object is named after it. That ends with its process. */
bool disk_lock(Str root, FolderLock *lock, Error *error) {
    FileInfo folder = file_target_info(root);
    if (folder.kind != FILE_FOLDER)
        return error_from_errno(error, "open", root);
    Arena scratch = {0};
    Str name = str_format(&scratch, "Global\\adrfix-%ju-%ju", (uintmax_t)folder.device,
                          (uintmax_t)folder.inode);
    lock->handle = CreateMutexW(NULL, FALSE, wide_text(&scratch, name));
    bool is_held = GetLastError() == ERROR_ALREADY_EXISTS || GetLastError() == ERROR_ACCESS_DENIED;
    errno_from_system();
    arena_free(&scratch);
    if (!is_held)
        return lock->handle || error_from_errno(error, "lock", root);
    if (lock->handle)
        CloseHandle(lock->handle);
    return disk_fail_locked(root, error);
}

void disk_unlock(FolderLock lock) {
    CloseHandle(lock.handle);
}

bool disk_may_write(Str path) {
    HANDLE file = open_shared(path, FILE_WRITE_DATA, 0);
    errno_from_system();
    return file != INVALID_HANDLE_VALUE && CloseHandle(file);
}
