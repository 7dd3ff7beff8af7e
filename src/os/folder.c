#include "os/folder.h"

#include "base/path.h"
#include "os/system.h"

bool folder_lists(Str path) {
    Arena scratch = {0};
    FolderListing listing;
    folder_read(&scratch, path_folder(path), &listing, NULL);
    bool is_listed = false;
    EACH (const FolderEntry, entry, listing)
        is_listed |= str_equal(entry->name, path_name(path));
    arena_free(&scratch);
    return is_listed;
}

/* Most lines of a `.gitignore` end in plain letters, and fail by those. */
bool wildcard_matches(Str pattern, Str text) {
    size_t end = pattern.len;
    while (end && !is_one_of(pattern.data[end - 1], "*?[]\\"))
        end--;
    return str_ends(text, str_from(pattern, end)) && system_wildcard_matches(pattern, text);
}

static void add_matches(Arena *arena, Str folder, Str part, StrList *paths) {
    if (!str_has_any(part, "*?[\\")) {
        Str path = path_join(arena, folder, part);
        if (file_info(path).kind != FILE_ABSENT)
            PUSH(arena, paths, path);
        return;
    }
    FolderListing listing;
    folder_read(arena, folder, &listing, NULL);
    EACH (const FolderEntry, entry, listing)
        if (wildcard_matches(part, entry->name) &&
            (str_at(entry->name, 0) != '.' || str_at(part, 0) == '.'))
            PUSH(arena, paths, path_join(arena, folder, entry->name));
}

StrList wildcard_expand(Arena *arena, Str folder, Str pattern) {
    size_t root = path_root_length(pattern);
    StrList paths = {0};
    PUSH(arena, &paths, root ? str_slice(pattern, 0, root) : folder);
    for (Str rest = str_from(pattern, root); rest.len;) {
        Str part = str_cut(&rest, '/');
        StrList deeper = {0};
        EACH (const Str, path, paths)
            add_matches(arena, *path, part, &deeper);
        paths = deeper;
    }
    str_list_sort_unique(&paths);
    return paths;
}
