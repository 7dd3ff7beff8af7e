#include "repo/workspace.h"

#include "base/map.h"
#include "base/path.h"
#include "config/config_file.h"
#include "git/git.h"
#include "os/file.h"
#include "repo/collections.h"
#include "repo/inventory.h"
#include "repo/tree.h"
#include "yaml/frontmatter.h"

bool workspace_read_config(const Workspace *workspace, Str name, Str *text, Error *error) {
    Arena *arena = workspace->arena;
    if (!file_read(arena, path_join(arena, workspace->directory, name), FRONTMATTER_MAX_BYTES, text,
                   NULL))
        return error_from_errno(error, "read", name);
    return text->len <= FRONTMATTER_MAX_BYTES ||
           error_set(error, ERROR_SETTINGS, "%.*s is larger than the limit of 256 KiB", FMT(name));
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
    return workspace_read_config(workspace, name, &text, error) &&
           config_parse(arena, name, text, profile, settings, error);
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

Str workspace_nested_root(const Workspace *workspace, Str path) {
    for (Str folder = path_folder(path); folder.len; folder = path_folder(folder))
        if (workspace_has(workspace, path_join(workspace->arena, folder, STR(CONFIG_NAME))))
            return folder;
    return (Str){0};
}

static bool find_collections(Workspace *workspace, const Settings *settings, Error *error) {
    Arena *arena = workspace->arena;
    const Narrowing *narrowing = workspace->narrowing;
    StrList found = {0};
    if (!collections_of_root(arena, workspace->root, settings, &found, error))
        return false;
    EACH (const Str, folder, found)
        PUSH(arena, &workspace->usual, path_relative(arena, workspace->root, *folder));
    EACH (const NamedPath, named, workspace->named) {
        if (named->is_folder)
            collections_of_path(arena, workspace->root, named->path, settings, &found);
        else if (!settings->collections.count)
            add_collection_of_file(workspace, named->path, &found);
    }
    if (narrowing && !settings->collections.count)
        EACH (const Str, path, narrowing->changed)
            if (workspace_nested_root(workspace, *path).len == 0)
                add_collection_of_file(workspace, path_join(arena, workspace->root, *path), &found);
    EACH (const Str, folder, found)
        PUSH(arena, &workspace->catalog.collections,
             path_relative(arena, workspace->root, *folder));
    EACH (const Found, further, workspace->finds)
        PUSH(arena, &workspace->catalog.collections, further->folder);
    str_list_sort_unique(&workspace->catalog.collections);
    return true;
}

/* Whether a PATH holds `path`; if so, its flag in the map is set. */
static bool take_named(Map *named, Str path) {
    bool any = false;
    for (;; path = path_folder(path)) {
        bool *yields = map_get(named, path);
        if (yields)
            any = *yields = true;
        if (path.len == 0 || str_is(path_name(path), ".."))
            return any;
    }
}

static void select_files(Workspace *workspace) {
    Arena *arena = workspace->arena;
    const Narrowing *narrowing = workspace->narrowing;
    Map named = {.arena = arena};
    Map changed = {.arena = arena};
    EACH (const NamedPath, path, workspace->named)
        *map_slot(&named, path_relative(arena, workspace->root, path->path)) = NEW(arena, bool);
    if (narrowing) {
        EACH (const Str, path, narrowing->changed)
            map_add(&changed, *path);
        EACH (const Str, path, narrowing->in_submodules)
            map_add(&changed, *path);
    }
    EACH (File, file, workspace->files.files) {
        bool in_paths = !named.count || take_named(&named, file->path);
        in_paths |= named.count && take_named(&named, file->real_path);
        workspace->named_records += in_paths;
        file->selected = in_paths && (!narrowing || map_get(&changed, file->path) ||
                                      map_get(&changed, file->real_path));
    }
    EACH (const NamedPath, path, workspace->named)
        if (!*(const bool *)map_get(&named, path_relative(arena, workspace->root, path->path)))
            PUSH(arena, &workspace->empty_paths,
                 path_or_dot(path_relative(arena, workspace->directory, path->path)));
}

/* By a folder among the PATHs, or by there being no PATH. */
static bool is_asked_for(const Workspace *workspace, Str path) {
    Str absolute = path_join(workspace->arena, workspace->root, path);
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder && path_within(absolute, named->path))
            return true;
    return workspace->named.count == 0;
}

bool workspace_check_found(const Workspace *workspace, Error *error) {
    if (workspace->named_records)
        return true;
    EACH (const Identity, identity, workspace->catalog.identities)
        if (identity->role == ROLE_DELETED)
            return true;
    EACH (const Str, path, workspace->other_markup)
        if (is_asked_for(workspace, *path))
            return error_set(error, ERROR_NO_RECORDS,
                             "found no Markdown records; adrfix does not read AsciiDoc or "
                             "reStructuredText, such as %.*s",
                             FMT(workspace_show(workspace, workspace->arena, *path)));
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder)
            return error_set(error, ERROR_NO_RECORDS,
                             "found no records in %.*s; name a folder of numbered Markdown files, "
                             "or list it under `collections` (`adrfix init` writes the settings)",
                             FMT(path_or_dot(path_relative(workspace->arena, workspace->directory,
                                                           named->path))));
    /* A hook may pass any files. */
    return workspace->named.count ||
           error_set(error, ERROR_NO_RECORDS,
                     "found no records in %.*s; name their folder, or list it under `collections` "
                     "(`adrfix init` writes the settings)",
                     FMT(workspace->root));
}

bool workspace_discover(Workspace *workspace, const Settings *settings, const Narrowing *narrowing,
                        Error *error) {
    workspace->narrowing =
        narrowing ? arena_copy(workspace->arena, narrowing, sizeof *narrowing) : NULL;
    workspace->tree = (StrList){0};
    return workspace_adopt(workspace, settings, (FoundList){0}, error);
}

bool workspace_adopt(Workspace *workspace, const Settings *settings, FoundList finds,
                     Error *error) {
    workspace->finds = finds;
    workspace->catalog = (Catalog){0};
    workspace->usual = workspace->empty_paths = (StrList){0};
    workspace->templates = workspace->other_markup = workspace->unmarked = (StrList){0};
    workspace->named_records = 0;
    workspace->has_other_documents = false;
    if (!find_collections(workspace, settings, error) ||
        !inventory_take(workspace, settings, error))
        return false;
    select_files(workspace);
    return true;
}

StrList workspace_tree(Workspace *workspace) {
    if (workspace->tree.count == 0)
        tree_list(workspace->arena, workspace->root, &workspace->tree, NULL);
    return workspace->tree;
}

const Renames *workspace_renames(Workspace *workspace) {
    if (!workspace->renames) {
        Renames renames = git_renames(workspace->arena, workspace->root, (StrList){0});
        workspace->renames = arena_copy(workspace->arena, &renames, sizeof renames);
    }
    return workspace->renames;
}

bool workspace_names(const Workspace *workspace, Str path) {
    if (workspace->named.count == 0)
        return true;
    Arena scratch = {0};
    Str absolute = path_join(&scratch, workspace->root, path);
    bool names = false;
    EACH (const NamedPath, named, workspace->named)
        names = names || path_within(absolute, named->path);
    arena_free(&scratch);
    return names;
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
    Arena scratch = {0};
    bool has = file_exists(path_join(&scratch, workspace->root, path));
    arena_free(&scratch);
    return has;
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

void workspace_find_former_files(Workspace *workspace, StrList paths) {
    Arena *arena = workspace->former_files.arena = workspace->arena;
    StrList unknown = {0};
    EACH (const Str, path, paths)
        if (!workspace_former_file(workspace, *path) &&
            (!unknown.count || !str_equal(LAST(unknown), *path)))
            PUSH(arena, &unknown, str_copy(arena, *path));
    Renames renames = unknown.count ? git_renames(arena, workspace->root, unknown) : (Renames){0};
    EACH (const Str, path, unknown) {
        FormerFile *former = *map_slot(&workspace->former_files, *path) = NEW(arena, FormerFile);
        Str from = renames_next(&renames.backwards, *path);
        const char *object = str_c(arena, renames_next(&renames.old_objects, *path));
        if (from.len && !str_equal(path_folder(from), path_folder(*path)) &&
            git_run((Git){arena, workspace->root}, GIT_ARGUMENTS("cat-file", "blob", object), "",
                    &former->text, NULL))
            former->path = from;
    }
}

const FormerFile *workspace_former_file(const Workspace *workspace, Str path) {
    return map_get(&workspace->former_files, path);
}
