#include "repo/tree.h"

#include "base/map.h"
#include "base/path.h"
#include "git/git.h"
#include "os/file.h"
#include "repo/folder.h"
#include "repo/name.h"

/* The letters of `git ls-files -t`. */
enum { TAG_UNTRACKED = '?', TAG_DELETED = 'R', TAG_SPARSE = 'S' };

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

static bool read_folder(Arena *arena, Str root, Str folder, StrList *folders, StrList *files,
                        Error *error) {
    Arena scratch = {0};
    FolderListing listing;
    bool ok = folder_read(&scratch, path_join(&scratch, root, folder), &listing, error);
    EACH (const FolderEntry, entry, listing) {
        if (str_among(entry->name, ".git"))
            continue;
        if (entry->kind == FILE_REGULAR || entry->kind == FILE_LINK)
            PUSH(arena, files, path_join(arena, folder, entry->name));
        else if (entry->kind == FILE_FOLDER && folder_kind(entry->name) != FOLDER_VENDORED)
            PUSH(arena, folders, path_join(arena, folder, entry->name));
    }
    arena_free(&scratch);
    return ok;
}

static bool is_nested_repository(Arena *arena, Str root, Str folder) {
    return folder.len && file_exists(str_format(arena, "%.*s/%.*s/.git", FMT(root), FMT(folder)));
}

static bool walk(Arena *arena, Str root, StrList *paths, Error *error) {
    StrList folders = {0};
    if (!read_folder(arena, root, (Str){0}, &folders, paths, error))
        return false;
    /* Like git, it goes on past a subfolder that it may not read. */
    for (size_t i = 0; i < folders.count; i++)
        if (!is_nested_repository(arena, root, folders.items[i]))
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

TreeGaps tree_gaps(Arena *arena, Str root, StrList absent) {
    Git git = {arena, root};
    TreeGaps gaps = {0};
    EACH (const Str, path, absent)
        if (!file_exists(path_join(arena, root, *path)))
            PUSH(arena, &gaps.sparse, *path);
    Map ignored = {.arena = arena};
    if (git_top(git).len) {
        Str listing = {0};
        git_run(git,
                GIT_ARGUMENTS("ls-files", "-z", "--others", "--ignored", "--directory",
                              "--exclude-standard"),
                "", &listing, NULL);
        while (listing.len)
            map_add(&ignored, str_trim_end(str_cut(&listing, '\0'), "/"));
    }
    /* git goes past a folder that it cannot read with no more than a warning. */
    StrList folders = {0};
    StrList files = {0};
    PUSH(arena, &folders, (Str){0});
    for (size_t i = 0; i < folders.count; i++) {
        Str folder = folders.items[i];
        if (map_get(&ignored, folder))
            continue;
        if (is_nested_repository(arena, root, folder))
            PUSH(arena, &gaps.repositories, folder);
        else if (!read_folder(arena, root, folder, &folders, &files, NULL))
            PUSH(arena, &gaps.unreadable, folder);
    }
    str_list_sort_unique(&gaps.repositories);
    str_list_sort_unique(&gaps.unreadable);
    return gaps;
}

StrList tree_documents(Arena *arena, Str root) {
    Arena scratch = {0};
    Git git = {&scratch, root};
    StrList paths = {0};
    Str listing = {0};
    if (!git_top(git).len ||
        !git_run(git, GIT_ARGUMENTS("ls-files", "-z", "--cached", "--others", "--exclude-standard"),
                 "", &listing, NULL))
        walk(&scratch, root, &paths, NULL);
    StrList documents = {0};
    for (size_t i = 0; i < paths.count || listing.len; i++) {
        Str path = i < paths.count ? paths.items[i] : str_cut(&listing, '\0');
        if (name_is_document(path))
            PUSH(arena, &documents, str_copy(arena, path));
    }
    arena_free(&scratch);
    return documents;
}
