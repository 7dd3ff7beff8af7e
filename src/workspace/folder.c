#include "workspace/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/file.h"
#include "workspace/name.h"

static FolderEntry describe(DIR *folder, const struct dirent *found) {
    FolderEntry entry = {.name = str_of(found->d_name)};
#ifdef DT_UNKNOWN
    if (found->d_type != DT_UNKNOWN)
        return (FolderEntry){entry.name, found->d_type == DT_DIR, found->d_type == DT_LNK};
#endif
    struct stat info;
    if (fstatat(dirfd(folder), found->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0)
        return entry;
    return (FolderEntry){entry.name, S_ISDIR(info.st_mode), S_ISLNK(info.st_mode)};
}

bool folder_list(Arena *arena, Str folder, FolderListing *listing, Error *error) {
    *listing = (FolderListing){0};
    DIR *open = opendir(C_PATH(folder));
    if (!open)
        return error_from_errno(error, "read", folder);
    for (const struct dirent *found = NULL; errno = 0, (found = readdir(open));) {
        FolderEntry entry = describe(open, found);
        /* Hidden files are editors' locks and the like. */
        bool wanted = entry.is_folder || (entry.is_link && !name_is_document(entry.name))
                          ? !str_among(entry.name, ".|..")
                          : name_is_document(entry.name) && entry.name.data[0] != '.';
        if (wanted) {
            entry.name = str_copy(arena, entry.name);
            PUSH(arena, listing, entry);
        }
    }
    bool ok = errno == 0 || error_from_errno(error, "read", folder);
    closedir(open);
    return ok;
}

bool folder_is_foreign(Str name) {
    return name.data[0] == '.' || str_among(name, "node_modules|vendor|third_party");
}
