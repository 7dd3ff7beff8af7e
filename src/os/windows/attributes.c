#include "os/windows/attributes.h"

FileKind attributes_kind(DWORD attributes, DWORD tag) {
    if (attributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(tag))
        return FILE_LINK;
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
}

/* NULL if it fails. */
static PSECURITY_DESCRIPTOR read_security(Arena *arena, const wchar_t *path) {
    SECURITY_INFORMATION parts =
        OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    DWORD size = 0;
    GetFileSecurityW(path, parts, NULL, 0, &size);
    PSECURITY_DESCRIPTOR security = arena_alloc(arena, size);
    return GetFileSecurityW(path, parts, security, size, &size) ? security : NULL;
}

bool attributes_read(Arena *arena, Str model, Likeness *likeness, Error *error) {
    const DWORD kept = FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM |
                       FILE_ATTRIBUTE_ENCRYPTED | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
    const wchar_t *path = wide_path(arena, model);
    DWORD flags = GetFileAttributesW(path);
    if (flags == INVALID_FILE_ATTRIBUTES)
        return error_from_system(error, "keep the attributes of", model);
    PSECURITY_DESCRIPTOR security = read_security(arena, path);
    /* A file system without owners has none to lose. */
    if (!security && GetLastError() != ERROR_NOT_SUPPORTED)
        return error_from_system(error, "keep the owner and ACL of", model);
    *likeness = (Likeness){{sizeof likeness->security, security}, flags & kept};
    return true;
}

static bool copy_stream(Arena *scratch, Str model, Str path, const WIN32_FIND_STREAM_DATA *stream) {
    Str name = narrow_text(scratch, stream->cStreamName, -1);
    if (str_is(name, "::$DATA"))
        return true;
    Str from = CONCAT(scratch, narrow_text(scratch, wide_path(scratch, model), -1), name);
    Str to = CONCAT(scratch, narrow_text(scratch, wide_path(scratch, path), -1), name);
    HANDLE source = CreateFileW(wide_text(scratch, from), GENERIC_READ, FILE_SHARE_READ, NULL,
                                OPEN_EXISTING, 0, NULL);
    HANDLE copy = CreateFileW(wide_text(scratch, to), GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    DWORD size = stream->StreamSize.LowPart;
    char *bytes = arena_alloc(scratch, size);
    bool ok =
        ReadFile(source, bytes, size, &size, NULL) && WriteFile(copy, bytes, size, &size, NULL);
    errno_from_system();
    CloseHandle(source);
    CloseHandle(copy);
    return ok;
}

bool attributes_copy_streams(Arena *scratch, Str model, Str path, Error *error) {
    WIN32_FIND_STREAM_DATA stream;
    HANDLE search = FindFirstStreamW(wide_path(scratch, model), FindStreamInfoStandard, &stream, 0);
    if (search == INVALID_HANDLE_VALUE) /* It has none, or its file system knows of none. */
        return GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_INVALID_PARAMETER ||
               error_from_system(error, "keep the named streams of", model);
    bool ok = copy_stream(scratch, model, path, &stream);
    while (ok && FindNextStreamW(search, &stream))
        ok = copy_stream(scratch, model, path, &stream);
    FindClose(search);
    return ok || error_from_errno(error, "keep the named streams of", model);
}

/* The token's owner is whom its new files belong to: the user or, if elevated, a group. */
static bool is_this_user(PSID owner) {
    static const TOKEN_INFORMATION_CLASS ROLES[] = {TokenUser, TokenOwner};
    HANDLE token = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    bool is_same = false;
    EACH_IN (const TOKEN_INFORMATION_CLASS, role, ROLES) {
        union {
            PSID id; /* the first member of either answer */
            char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
        } answer;
        DWORD size = 0;
        is_same |= GetTokenInformation(token, *role, &answer, sizeof answer, &size) &&
                   EqualSid(answer.id, owner);
    }
    CloseHandle(token);
    return is_same;
}

bool attributes_name_this_user(Str path) {
    Arena scratch = {0};
    PSECURITY_DESCRIPTOR security = read_security(&scratch, wide_path(&scratch, path));
    PSID owner = NULL;
    BOOL is_default = FALSE;
    bool is_own = security && GetSecurityDescriptorOwner(security, &owner, &is_default) && owner &&
                  is_this_user(owner);
    arena_free(&scratch);
    return is_own;
}
