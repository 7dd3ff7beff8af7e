#include "workspace/workspace.h"

#include <fcntl.h>

#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "config/config_file.h"
#include "document/document.h"
#include "workspace/collections.h"
#include "workspace/inventory.h"

static bool add_named(Workspace *workspace, Str written, Error *error) {
    Arena *arena = workspace->arena;
    Str path = str_at(written, 0) == '/'
                   ? written
                   : str_format(arena, "%s/%s", workspace->directory.data, written.data);
    NamedPath named = {.is_folder = file_is_folder(path)};
    if (written.len == 0 || !file_exists(path))
        return error_set(error, ERROR_USAGE, "%s: no such file or folder",
                         written.len ? written.data : "\"\"");
    Str folder = named.is_folder ? path : str_copy(arena, path_folder(path));
    if (!file_real_path(arena, folder, &named.path, NULL))
        return error_from_errno(error, "read", written);
    if (!named.is_folder)
        named.path = path_join(arena, named.path, path_name(path));
    PUSH(arena, &workspace->named, named);
    return true;
}

static Str folder_of(Arena *arena, NamedPath named) {
    return named.is_folder ? named.path : str_copy(arena, path_folder(named.path));
}

/* Empty if no folder at or above `start` marks a root. */
static Str marked_root(Arena *arena, Str start) {
    for (Str folder = start;; folder = path_folder(folder)) {
        if (file_exists(path_join(arena, folder, STR(CONFIG_NAME))) ||
            file_exists(path_join(arena, folder, STR(".git"))))
            return str_copy(arena, folder);
        if (str_is(folder, "/"))
            return (Str){0};
    }
}

static Str find_root(const Workspace *workspace) {
    Str start = workspace->named.count ? folder_of(workspace->arena, workspace->named.items[0])
                                       : workspace->directory;
    Str root = marked_root(workspace->arena, start);
    if (root.len)
        return root;
    /* An unrelated current directory must lend neither its records nor its place for the journal.
     */
    return path_within(start, workspace->directory) ? workspace->directory : start;
}

/* A PATH that other settings govern would be repaired under the wrong ones. */
static void set_aside_foreign_paths(Workspace *workspace) {
    Arena *arena = workspace->arena;
    size_t kept = 0;
    Str last_folder = {0};
    Str root = {0};
    EACH (const NamedPath, named, workspace->named) {
        Str folder = folder_of(arena, *named);
        root = str_equal(folder, last_folder) ? root : marked_root(arena, folder);
        last_folder = folder;
        bool foreign = root.len && !str_equal(root, workspace->root) &&
                       (file_exists(path_join(arena, root, STR(CONFIG_NAME))) ||
                        workspace_has(workspace, STR(CONFIG_NAME)));
        if (foreign)
            PUSH(arena, &workspace->set_aside,
                 path_or_dot(path_relative(arena, workspace->directory, named->path)));
        else
            workspace->named.items[kept++] = *named;
    }
    workspace->named.count = kept;
}

bool workspace_open(Workspace *workspace, Arena *arena, Str directory, StrList paths,
                    Error *error) {
    *workspace = (Workspace){.arena = arena};
    directory = path_or_dot(directory);
    if (!file_real_path(arena, directory, &workspace->directory, NULL))
        return error_from_errno(error, "enter", directory);
    if (!file_is_folder(workspace->directory))
        return error_set(error, ERROR_USAGE, "%s is no folder", directory.data);
    EACH (const Str, path, paths)
        if (!add_named(workspace, *path, error))
            return false;
    workspace->root = find_root(workspace);
    set_aside_foreign_paths(workspace);
    return true;
}

bool workspace_read_settings(const Workspace *workspace, Str config, const Profile *profile,
                             Settings *settings, Error *error) {
    Arena *arena = workspace->arena;
    if (config.len == 0 && !workspace_has(workspace, STR(CONFIG_NAME))) {
        *settings = settings_default();
        settings->convention = convention_of(profile ? *profile : PROFILE_MADR);
        settings->detected = !profile;
        return true;
    }
    Str name = config.len ? config : workspace_show(workspace, arena, STR(CONFIG_NAME));
    Str text;
    if (!file_read(arena, path_join(arena, workspace->directory, name), FRONTMATTER_MAX_BYTES,
                   &text, NULL))
        return error_from_errno(error, "read", name);
    if (text.len > FRONTMATTER_MAX_BYTES)
        return error_set(error, ERROR_USAGE, "%s is larger than the limit of 256 KiB", name.data);
    return config_parse(arena, name, text, profile, settings, error);
}

static void add_collection_of_file(const Workspace *workspace, Str file, StrList *collections) {
    if (!name_is_markdown(file))
        return;
    EACH (const Str, known, *collections)
        if (path_within(file, *known))
            return;
    Str around = collection_around(workspace->arena, workspace->root, path_folder(file));
    if (around.len && file_is_folder(around))
        PUSH(workspace->arena, collections, around);
}

static bool find_collections(Workspace *workspace, const Settings *settings,
                             const Narrowing *narrowing, Error *error) {
    Arena *arena = workspace->arena;
    StrList found = {0};
    if (!collections_of_root(arena, workspace->root, settings, &found, error))
        return false;
    EACH (const NamedPath, named, workspace->named) {
        if (named->is_folder)
            collections_of_path(arena, workspace->root, named->path, settings, &found);
        else if (!settings->collections.count)
            add_collection_of_file(workspace, named->path, &found);
    }
    if (narrowing && !settings->collections.count)
        EACH (const Str, path, narrowing->changed)
            add_collection_of_file(workspace, path_join(arena, workspace->root, *path), &found);
    EACH (const Str, folder, found)
        PUSH(arena, &workspace->catalog.collections,
             path_relative(arena, workspace->root, *folder));
    str_list_sort_unique(&workspace->catalog.collections);
    return true;
}

static bool is_named(const Map *named, Str path) {
    for (; path.len && !str_is(path_name(path), ".."); path = path_folder(path))
        if (map_get(named, path))
            return true;
    return map_get(named, path);
}

static size_t select_files(Workspace *workspace, const Narrowing *narrowing) {
    Arena *arena = workspace->arena;
    Map named = {.arena = arena};
    Map changed = {.arena = arena};
    EACH (const NamedPath, path, workspace->named)
        map_add(&named, path_relative(arena, workspace->root, path->path));
    if (narrowing) {
        EACH (const Str, path, narrowing->changed)
            map_add(&changed, *path);
        EACH (const Str, path, narrowing->in_submodules)
            map_add(&changed, *path);
    }
    size_t named_records = 0;
    for (size_t i = 0; i < workspace->catalog.record_count; i++) {
        RecordFile *file = &workspace->files[i];
        Str path = workspace->catalog.identities.items[i].path;
        bool in_paths = !named.count || is_named(&named, path) || is_named(&named, file->real_path);
        named_records += in_paths;
        file->selected = in_paths && (!narrowing || map_get(&changed, path) ||
                                      map_get(&changed, file->real_path));
    }
    return named_records;
}

static bool fail_no_records(const Workspace *workspace, Error *error) {
    EACH (const NamedPath, named, workspace->named) {
        Str shown = path_or_dot(path_relative(workspace->arena, workspace->directory, named->path));
        if (named->is_folder)
            return error_set(
                error, ERROR_USAGE,
                "found no records in %s; name a folder of numbered Markdown files, or list "
                "it under `collections` (`adrfix init` writes the settings)",
                shown.data);
    }
    /* A hook may pass any files. */
    return workspace->named.count ||
           error_set(
               error, ERROR_USAGE,
               "found no records in %s; run `adrfix init` to look for them, or name their folder",
               workspace->root.data);
}

bool workspace_discover(Workspace *workspace, const Settings *settings, const Narrowing *narrowing,
                        Error *error) {
    workspace->catalog = (Catalog){0};
    StrList deleted = narrowing ? narrowing->deleted : (StrList){0};
    if (!find_collections(workspace, settings, narrowing, error) ||
        !inventory_take(workspace, settings, deleted, error))
        return false;
    bool all_deleted = workspace->catalog.identities.count && deleted.count;
    return select_files(workspace, narrowing) > 0 || all_deleted ||
           fail_no_records(workspace, error);
}

Str workspace_show(const Workspace *workspace, Arena *arena, Str path) {
    if (str_equal(workspace->root, workspace->directory))
        return path_or_dot(path);
    return path_or_dot(
        path_relative(arena, workspace->directory, path_join(arena, workspace->root, path)));
}

Str workspace_show_from_top(const Workspace *workspace, Arena *arena, Str path) {
    for (Str top = workspace->root; !str_is(top, "/"); top = path_folder(top))
        if (file_exists(path_join(arena, top, STR(".git"))))
            return path_relative(arena, top, path_join(arena, workspace->root, path));
    return workspace_show(workspace, arena, path);
}

bool workspace_has(const Workspace *workspace, Str path) {
    return file_exists(path_join(workspace->arena, workspace->root, path));
}

bool workspace_may_write(const Workspace *workspace, Str path) {
    if (path_within(path, (Str){0}))
        return !path_within(path, STR(".git"));
    Str absolute = path_join(workspace->arena, workspace->root, path);
    EACH (const NamedPath, named, workspace->named)
        if (path_within(absolute, named->path))
            return true;
    return false;
}
