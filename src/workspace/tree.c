#include "workspace/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "workspace/git_process.h"

/* The letters of `git ls-files -t`. */
enum { TAG_UNTRACKED = '?', TAG_DELETED = 'R', TAG_SPARSE = 'S' };

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_OTHER } EntryKind;

/* Each entry is "? PATH", or "TAG MODE OBJECT STAGE<tab>PATH". A deleted file comes twice. */
static bool ask_git(Git git, StrList *paths) {
    Str listing;
    if (!git_top(git).len || !git_run(git,
                                      GIT_ARGUMENTS("ls-files", "-z", "-t", "--stage", "--cached",
                                                    "--deleted", "--others", "--exclude-standard"),
                                      "", &listing, NULL))
        return false;
    StrList listed = {0};
    Map absent = {.arena = git.arena};
    while (listing.len) {
        Str entry = str_cut(&listing, '\0');
        char tag = str_cut(&entry, ' ').data[0];
        bool is_repository = tag == TAG_UNTRACKED
                                 ? str_last(entry) == '/'
                                 : str_starts(str_cut(&entry, '\t'), STR(GIT_SUBMODULE_MODE));
        if (tag == TAG_DELETED ||
            (tag == TAG_SPARSE && !file_exists(path_join(git.arena, git.folder, entry))))
            map_add(&absent, entry);
        else if (!is_repository)
            PUSH(git.arena, &listed, entry);
    }
    EACH (const Str, path, listed)
        if (!map_get(&absent, *path))
            PUSH(git.arena, paths, *path);
    return true;
}

static EntryKind kind_of(DIR *folder, const struct dirent *entry) {
    mode_t mode = DTTOIF(entry->d_type);
    struct stat info;
    if (entry->d_type == DT_UNKNOWN &&
        fstatat(dirfd(folder), entry->d_name, &info, AT_SYMLINK_NOFOLLOW) == 0)
        mode = info.st_mode;
    return S_ISDIR(mode) ? ENTRY_FOLDER : S_ISREG(mode) || S_ISLNK(mode) ? ENTRY_FILE : ENTRY_OTHER;
}

static bool read_folder(Arena *arena, Str root, Str folder, StrList *folders, StrList *files,
                        Error *error) {
    Str absolute = path_join(arena, root, folder);
    DIR *open = opendir(C_PATH(absolute));
    if (!open)
        return error_from_errno(error, "read", absolute);
    for (const struct dirent *entry = NULL; errno = 0, (entry = readdir(open));) {
        Str name = str_of(entry->d_name);
        if (str_among(name, ".|..|.git"))
            continue;
        EntryKind kind = kind_of(open, entry);
        if (kind == ENTRY_FILE)
            PUSH(arena, files, path_join(arena, folder, name));
        else if (kind == ENTRY_FOLDER && !str_among(name, "node_modules|vendor|third_party"))
            PUSH(arena, folders, path_join(arena, folder, name));
    }
    bool ok = errno == 0 || error_from_errno(error, "read", absolute);
    closedir(open);
    return ok;
}

static bool walk(Arena *arena, Str root, StrList *paths, Error *error) {
    StrList folders = {0};
    if (!read_folder(arena, root, (Str){0}, &folders, paths, error))
        return false;
    /* Like git, it goes on past a subfolder that it may not read. */
    for (size_t i = 0; i < folders.count; i++)
        read_folder(arena, root, folders.items[i], &folders, paths, NULL);
    return true;
}

bool tree_list(Arena *arena, Str root, StrList *paths, Error *error) {
    *paths = (StrList){0};
    if (!ask_git((Git){arena, root}, paths) && !walk(arena, root, paths, error))
        return false;
    str_list_sort_unique(paths);
    return true;
}
