#include "os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>

#include "base/path.h"
#include "os/posix/c_path.h"
#include "os/system.h"

static FileKind kind_of(Arena *arena, Str folder, const struct dirent *entry) {
    switch (entry->d_type) {
    case DT_REG:
        return FILE_REGULAR;
    case DT_DIR:
        return FILE_FOLDER;
    case DT_LNK:
        return FILE_LINK;
    default: /* Some file systems do not say. */
        return file_info(path_join(arena, folder, str_of(entry->d_name))).kind;
    }
}

bool folder_read(Arena *arena, Str folder, FolderListing *listing, Error *error) {
    *listing = (FolderListing){0};
    DIR *open = opendir(C_PATH(folder));
    if (!open)
        return error_from_errno(error, "read", folder);
    for (const struct dirent *entry = NULL; errno = 0, (entry = readdir(open));) {
        Str name = str_of(entry->d_name);
        if (!str_is(name, ".") && !str_is(name, ".."))
            PUSH(arena, listing,
                 (FolderEntry){str_copy(arena, name), kind_of(arena, folder, entry)});
    }
    bool ok = errno == 0 || error_from_errno(error, "read", folder);
    closedir(open);
    return ok;
}

bool system_wildcard_matches(Str pattern, Str text) {
    return fnmatch(C_PATH(pattern), C_PATH(text), 0) == 0;
}
