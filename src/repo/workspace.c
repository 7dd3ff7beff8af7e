#include "repo/workspace.h"

#include "base/map.h"
#include "base/path.h"
#include "git/git.h"
#include "os/folder.h"
#include "repo/folder.h"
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

Str workspace_nested_root(const Workspace *workspace, Str path) {
    Arena scratch = {0};
    Str folder = path_folder(path);
    while (folder.len && !workspace_has(workspace, path_join(&scratch, folder, STR(CONFIG_NAME))))
        folder = path_folder(folder);
    arena_free(&scratch);
    return folder;
}

bool path_is_excluded(Arena *scratch, const Settings *settings, Str path) {
    EACH (const Str, written, settings->exclude) {
        Str pattern = path_join(scratch, (Str){0}, str_trim_set(*written, "/"));
        if (path_within(path, pattern) || wildcard_matches(pattern, path) ||
            wildcard_matches(pattern, path_name(path)))
            return true;
    }
    return false;
}

bool path_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                     Str path) {
    return workspace_nested_root(workspace, path).len || path_is_vendored_or_data(path) ||
           path_is_excluded(scratch, settings, path);
}

bool path_is_unproven(const Workspace *workspace, Str path) {
    size_t collection = catalog_collection_of(&workspace->catalog, path);
    return collection < workspace->finds.count && workspace->finds.items[collection].is_unproven;
}

/* Whether a PATH holds `path`; if so, its flag in the map is set. */
static bool take_named(Map *named, Str path) {
    bool any = false;
    for (;; path = path_folder(path)) {
        bool *yields = map_get(named, path);
        if (yields)
            any = *yields = true;
        if (!path_has_name(path) || str_is(path_name(path), ".."))
            return any;
    }
}

void workspace_select_files(Workspace *workspace) {
    Arena *arena = workspace->arena;
    const Narrowing *narrowing = workspace->narrowing;
    Map named = {.arena = arena};
    Map changed = {.arena = arena};
    workspace->empty_paths = (StrList){0};
    workspace->named_records = 0;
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

bool workspace_check_found(const Workspace *workspace, Error *error) {
    if (workspace->named_records)
        return true;
    EACH (const Identity, identity, workspace->catalog.identities)
        if (identity->role == ROLE_DELETED)
            return true;
    const NamedPath *folder = NULL;
    EACH (const NamedPath, named, workspace->named)
        folder = !folder && named->is_folder ? named : folder;
    if (workspace->named.count && !folder)
        return true; /* A hook may pass any files. */
    EACH (const Str, path, workspace->other_markup)
        if (workspace_names(workspace, *path))
            return error_set(error, ERROR_NO_RECORDS,
                             "found no Markdown records; adrfix does not read AsciiDoc or "
                             "reStructuredText, such as %.*s",
                             FMT(workspace_show(workspace, workspace->arena, *path)));
    if (folder)
        return error_set(
            error, ERROR_NO_RECORDS,
            "found no records in %.*s; name a folder of numbered Markdown files, "
            "or list it under `collections` (`adrfix init` writes the settings)",
            FMT(path_or_dot(path_relative(workspace->arena, workspace->directory, folder->path))));
    return error_set(error, ERROR_NO_RECORDS,
                     "found no records in %.*s; name their folder, or list it under `collections` "
                     "(`adrfix init` writes the settings)",
                     FMT(workspace->root));
}

static void make_listing(void *context, Arena *arena) {
    Workspace *workspace = context;
    FileTree tree = tree_survey(arena, workspace->root);
    workspace->listing = arena_copy(arena, &tree, sizeof tree);
}

void workspace_start_listing(Workspace *workspace) {
    if (!workspace->lister && !workspace->listing)
        workspace->lister = task_start(workspace->arena, make_listing, workspace);
}

void workspace_finish_listing(Workspace *workspace) {
    if (workspace->lister) {
        task_finish(workspace->arena, workspace->lister);
        workspace->lister = NULL;
    }
}

const FileTree *workspace_listing(Workspace *workspace) {
    workspace_finish_listing(workspace);
    if (!workspace->listing)
        make_listing(workspace, workspace->arena);
    return workspace->listing;
}

StrList workspace_documents(Workspace *workspace) {
    if (workspace->documents.count)
        return workspace->documents;
    const FileTree *tree = workspace_listing(workspace);
    EACH (const Str, path, tree->files)
        if (name_is_document(*path))
            PUSH(workspace->arena, &workspace->documents, *path);
    str_list_sort_unique(&workspace->documents);
    return workspace->documents;
}

StrList workspace_tree(Workspace *workspace) {
    if (workspace->tree.count == 0)
        workspace->tree =
            tree_files(workspace->arena, workspace->root, workspace_listing(workspace));
    return workspace->tree;
}

Renames *workspace_renames(Workspace *workspace) {
    if (!workspace->renames) {
        workspace->renames = renames_open((Git){workspace->arena, workspace->root});
        /* Asked about one record alone, git would pass over a branch that added and renamed it. */
        if (str_list_has(workspace->catalog.collections, STR("")))
            renames_expect_near(workspace->renames, STR(""));
    }
    return workspace->renames;
}

void workspace_add_named(Workspace *workspace, NamedPath named) {
    workspace->named_paths.arena = workspace->arena;
    map_add(&workspace->named_paths, named.path);
    PUSH(workspace->arena, &workspace->named, named);
}

bool workspace_names(const Workspace *workspace, Str path) {
    if (workspace->named.count == 0)
        return true;
    Arena scratch = {0};
    bool names =
        path_find_around(&workspace->named_paths, path_join(&scratch, workspace->root, path));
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
    for (Str top = workspace->root; path_has_name(top); top = path_folder(top))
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

static const Map *read_absent(Workspace *workspace) {
    /* An archive of the repository has this file, and no index. */
    static Pattern submodule = {.source = "(?m)^[ \\t]*path[ \\t]*=[ \\t]*\"?([^\"\\r\\n]+)"};
    Arena *arena = workspace->arena;
    Map *absent = arena_copy(arena, &(Map){arena}, sizeof(Map));
    Str top = git_top((Git){arena, workspace->root});
    top = top.len ? top : workspace->root;
    FileTree tree =
        str_equal(top, workspace->root) ? *workspace_listing(workspace) : tree_survey(arena, top);
    Str text = {0};
    file_read(arena, path_join(arena, top, STR(".gitmodules")), FILE_MAX_BYTES, &text, NULL);
    FREEZE(arena, &tree.repositories);
    for (Match match; pattern_next(&submodule, &text, &match);)
        PUSH(arena, &tree.repositories, str_trim(match.group[1]));
    /* All below a submodule counts; those are marked by a slash. */
    EACH (const Str, folder, tree.repositories)
        map_add(absent, CONCAT(arena, path_join(arena, top, *folder), STR("/")));
    EACH (const Str, path, tree.sparse)
        for (Str above = path_join(arena, top, *path);
             above.len > top.len && map_add(absent, above);)
            above = path_folder(above);
    return absent;
}

bool workspace_only_lacks(Workspace *workspace, Str path) {
    workspace->absent = workspace->absent ? workspace->absent : read_absent(workspace);
    Arena scratch = {0};
    path = path_join(&scratch, workspace->root, path);
    bool holds = map_get(workspace->absent, path);
    for (; path_has_name(path) && !holds; path = path_folder(path))
        holds = map_get(workspace->absent, CONCAT(&scratch, path, STR("/")));
    arena_free(&scratch);
    return holds;
}

bool workspace_may_write(const Workspace *workspace, Str path) {
    if (path_within(path, (Str){0}))
        return !path_within(path, STR(".git"));
    return workspace->named.count && workspace_names(workspace, path);
}
