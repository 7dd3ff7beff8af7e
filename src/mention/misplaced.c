/* A dead link that has a file's name right, and the way to it wrong. */
#include "base/path.h"
#include "base/utf8.h"
#include "mention/relink.h"

static Str folded(Arena *arena, Str path) {
    return text_recase(arena, path, RECASE_LOWER);
}

typedef struct FileNames {
    Map namesakes;  /* from a name in small letters to the StrList of paths that have it */
    Map documented; /* the folders with Markdown in or below them */
} FileNames;

static void add_namesake(Map *namesakes, Str path) {
    StrList *alike = MAP_ENTRY(namesakes, folded(namesakes->arena, path_name(path)), StrList);
    PUSH(namesakes->arena, alike, path);
}

/* Made once for a workspace. */
static const FileNames *file_names_of(const Relinker *relinker) {
    Workspace *workspace = relinker->snapshot->cache->workspace;
    if (workspace->file_names)
        return workspace->file_names;
    FileNames *names = NEW(workspace->arena, FileNames);
    *names = (FileNames){{workspace->arena}, {workspace->arena}};
    StrList files = workspace_listing(workspace)->files;
    Map folders = {workspace->arena};
    EACH (const Str, file, files) {
        add_namesake(&names->namesakes, *file);
        for (Str folder = path_folder(*file); folder.len && map_add(&folders, folder);
             folder = path_folder(folder))
            add_namesake(&names->namesakes, folder);
        for (Str folder = path_folder(*file);
             name_is_markdown(*file) && map_add(&names->documented, folder);)
            folder = path_folder(folder);
    }
    return workspace->file_names = names;
}

/* The paths of the files and folders with that name, in any letter case. */
static StrList namesakes_of(Relinker *relinker, Str name) {
    name = folded(relinker->arena, name);
    const StrList *listed = map_get(&file_names_of(relinker)->namesakes, name);
    StrList *present = map_get(&relinker->namesakes, name);
    if (listed && !present) {
        Arena *arena = relinker->namesakes.arena = relinker->lasting;
        present = MAP_ENTRY(&relinker->namesakes, str_copy(arena, name), StrList);
        EACH (const Str, path, *listed) /* git also lists what was deleted. */
            if (workspace_has(relinker->snapshot->cache->workspace, *path))
                PUSH(arena, present, *path);
        str_list_sort_unique(present);
    }
    return present ? *present : (StrList){0};
}

bool relinker_knows_tail(Relinker *relinker, Str tail) {
    StrList paths = namesakes_of(relinker, path_name(tail));
    EACH (const Str, path, paths)
        if (path_ends_in(*path, tail))
            return true;
    return false;
}

static size_t depth_of(Str path) {
    size_t depth = 0;
    for (; path_has_name(path); path = path_folder(path))
        depth++;
    return depth;
}

bool relinker_knows_a_copy(Relinker *relinker, Str path) {
    Str folder = path_name(path_folder(path));
    StrList paths = name_is_front_page(path_name(path)) ? (StrList){0}
                                                        : namesakes_of(relinker, path_name(path));
    EACH (const Str, other, paths)
        if (str_equal(path_name(path_folder(*other)), folder) && depth_of(*other) != depth_of(path))
            return true;
    return false;
}

static bool is_other_than_markdown(Str path) {
    return !name_is_markdown(path) && target_kind(path_name(path)) == TARGET_FILE;
}

bool relinker_may_trace(Relinker *relinker, Str path) {
    if (!is_other_than_markdown(path))
        return true;
    StrList namesakes = namesakes_of(relinker, path_name(path));
    EACH (const Str, namesake, namesakes) {
        Str to = *namesake;
        for (Str from = path; from.len && str_equal(path_name(from), path_name(to));
             from = path_folder(from))
            to = path_folder(to);
        if (map_get(&file_names_of(relinker)->documented, to))
            return true;
    }
    return false;
}

bool relinker_has_lost(Relinker *relinker, Str path) {
    return is_other_than_markdown(path) && !relinker_knows_tail(relinker, path_name(path));
}

static bool are_a_step_apart(Str one, Str other) {
    return (one.len && str_equal(path_folder(one), other)) ||
           (other.len && str_equal(path_folder(other), one));
}

/* How well `file` fits, if no other does as well. It ends in `tail`, the link without its `../`. */
static Fit fit_of(Str holder, Str path, Str tail, Str file) {
    Str start = path_before_tail(file, tail);
    bool has_folder = str_has_any(tail, "/");
    if (has_folder && path_within(holder, start))
        return FIT_SURE;
    /* Every folder may have had a README. */
    bool is_a_step_off = are_a_step_apart(start, path_before_tail(path, tail));
    return is_a_step_off || (!start.len && !name_is_front_page(tail)) ? FIT_LIKELY : FIT_NONE;
}

Relink relink_misplaced(Relinker *relinker, LinkTarget dead, Str path) {
    Arena *arena = relinker->arena;
    Str tail = path_tail(arena, link_decode(arena, dead.written));
    StrList files = namesakes_of(relinker, path_name(path));
    Relink found = {0};
    size_t count = 0;
    Str small_path = folded(arena, path);
    Str small_tail = folded(arena, tail);
    EACH (const Str, file, files) {
        if (str_equal(*file, dead.holder))
            continue;
        Str small = folded(arena, *file);
        if (str_equal(small, small_path))
            return (Relink){FIT_SURE, *file};
        Fit fit =
            path_ends_in(small, small_tail) ? fit_of(dead.holder, path, tail, *file) : FIT_NONE;
        if (!fit && files.count == 1 && are_a_step_apart(path_folder(*file), path_folder(path)))
            fit = name_is_front_page(path_name(path)) ? FIT_NONE : FIT_LIKELY;
        if (!fit)
            continue;
        found = (Relink){fit, *file};
        count++;
    }
    return count == 1 ? found : (Relink){0};
}

Relink relink_from_a_disk(Relinker *relinker, LinkTarget dead) {
    const Workspace *workspace = relinker->snapshot->cache->workspace;
    Str rest = path_tail(relinker->arena, link_decode(relinker->arena, dead.written));
    Str above = {0};
    while (rest.len && !str_list_has(namesakes_of(relinker, path_name(rest)), rest))
        above = str_cut(&rest, '/');
    if (!rest.len)
        return (Relink){0};
    /* Else it may lead into another project, which has such a file too. */
    bool is_our_clone = str_equal_fold(above, path_name(workspace->root));
    return (Relink){is_our_clone ? FIT_SURE : FIT_LIKELY, rest,
                    .base = {BASE_FILE, workspace->root}};
}
