#include "repo/templates.h"

#include "base/path.h"
#include "base/pattern.h"
#include "os/folder.h"
#include "words/lexicon.h"

/* The nearest, and of those the one with the plainest name; empty if there is none. */
static Str find_template(const Workspace *workspace, Str place) {
    Str best = {0};
    size_t best_depth = 0;
    EACH (const Str, path, workspace->templates) {
        Str folder = path_folder(*path);
        if (LISTED_LENGTH(path_name(folder), ANY_LANGUAGE, templates))
            folder = path_folder(folder);
        if (path_within(place, folder) && (!best.len || folder.len > best_depth ||
                                           (folder.len == best_depth && path->len < best.len))) {
            best = *path;
            best_depth = folder.len;
        }
    }
    return best;
}

/* `docs/adr-template.md`, beside the folder. There the name must say what it is for. */
static Str find_template_above(Arena *arena, const Workspace *workspace, Str place) {
    static Pattern for_records = {.source = "(?i)(?<![a-z])m?adr(?![a-z])"};
    Str folder = path_folder(place);
    Str best = {0};
    FolderListing listing;
    if (!place.len ||
        !folder_read(arena, path_join(arena, workspace->root, folder), &listing, NULL))
        return best;
    EACH (const FolderEntry, entry, listing)
        if (entry->kind == FILE_REGULAR && entry->name.data[0] != '.' &&
            name_is_markdown(entry->name) && title_is_only_template(name_stem(entry->name)) &&
            pattern_find(&for_records, entry->name, NULL) &&
            (!best.len || str_compare(entry->name, best) < 0))
            best = entry->name;
    return best.len ? path_join(arena, folder, best) : best;
}

Str template_for(Arena *arena, const Workspace *workspace, Str place) {
    Str path = find_template(workspace, place);
    return path.len ? path : find_template_above(arena, workspace, place);
}
