#include "engine/discovery.h"

#include "base/path.h"
#include "repo/tree.h"

static Str from_root(const Workspace *workspace, const NamedPath *named) {
    return path_relative(workspace->arena, workspace->root, named->path);
}

/* Whether there is a record, read or not, in the folder. */
static bool yields(const Workspace *workspace, Str folder) {
    EACH (const Identity, identity, workspace->catalog.identities)
        if (path_within(identity->path, folder))
            return true;
    return false;
}

static bool usual_places_yield(const Project *project) {
    EACH (const Str, folder, project->workspace->usual)
        if (yields(project->workspace, *folder))
            return true;
    return project->settings->collections.count > 0;
}

/* The PATHs and changed files that may lead to a further collection. */
static StrList find_leads(SearchScope *scope) {
    const Workspace *workspace = scope->workspace;
    bool takes_files = scope->settings->collections.count == 0;
    StrList leads = {0};
    EACH (const NamedPath, named, workspace->named) {
        Str path = from_root(workspace, named);
        if (named->is_folder
                ? catalog_collection_around(&workspace->catalog, path) || yields(workspace, path)
                : !takes_files || !search_could_take(scope, path))
            continue;
        PUSH(workspace->arena, &leads, path);
        if (named->is_folder)
            PUSH(workspace->arena, &scope->asked, path);
    }
    if (workspace->narrowing && takes_files)
        EACH (const Str, path, workspace->narrowing->changed)
            if (search_could_take(scope, *path))
                PUSH(workspace->arena, &leads, *path);
    return leads;
}

/* The tree, and the leads even where git ignores them. */
static StrList list_with(Arena *scratch, Workspace *workspace, StrList leads, StrList folders) {
    StrList paths = workspace_tree(workspace);
    FREEZE(scratch, &paths);
    EACH (const Str, lead, leads) {
        StrList below = {0};
        if (!str_list_has(folders, *lead))
            PUSH(scratch, &paths, *lead);
        else if (tree_list(scratch, path_join(scratch, workspace->root, *lead), &below, NULL))
            EACH (const Str, path, below)
                PUSH(scratch, &paths, path_join(scratch, *lead, *path));
    }
    str_list_sort_unique(&paths);
    return paths;
}

static FoundList touched_by(Arena *arena, FoundList list, StrList paths) {
    FoundList touched = {0};
    EACH (const Found, found, list) {
        bool any = false;
        EACH (const Str, path, paths)
            any = any || found_touches(found, *path);
        if (any)
            PUSH(arena, &touched, *found);
    }
    return touched;
}

FoundList discovery_everywhere(const Project *project) {
    SearchScope scope = {project->workspace, project->settings};
    return search_collections(&scope, workspace_tree(project->workspace));
}

static FoundList follow_leads(const Project *project) {
    SearchScope scope = {project->workspace, project->settings};
    StrList leads = find_leads(&scope);
    if (leads.count == 0)
        return (FoundList){0};
    Arena scratch = {0};
    FoundList list =
        search_collections(&scope, list_with(&scratch, project->workspace, leads, scope.asked));
    arena_free(&scratch);
    FoundList touched = touched_by(project->workspace->arena, list, leads);
    /* References must resolve as they do in a run with no PATH. */
    return touched.count && !usual_places_yield(project) ? list : touched;
}

bool discovery_run(Project *project, Error *error) {
    FoundList list = project->workspace->named.count || usual_places_yield(project)
                         ? follow_leads(project)
                         : discovery_everywhere(project);
    return !list.count || workspace_adopt(project->workspace, project->settings, list, error);
}

StrList discovery_unchecked(const Project *project) {
    const Workspace *workspace = project->workspace;
    StrList wanted = {0};
    if (workspace->named.count == 0)
        PUSH(workspace->arena, &wanted, (Str){0});
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder &&
            !catalog_collection_around(&workspace->catalog, from_root(workspace, named)))
            PUSH(workspace->arena, &wanted, from_root(workspace, named));
    StrList folders = {0};
    /* --changed has taken in what changed, and a search all that it found. */
    if (!wanted.count || workspace->narrowing || workspace->finds.count)
        return folders;
    Arena scratch = {0};
    SearchScope scope = {project->workspace, project->settings};
    FoundList list = search_collections(&scope, workspace->has_other_documents
                                                    ? workspace->other_documents
                                                    : workspace_tree(project->workspace));
    FoundList unchecked = touched_by(&scratch, list, wanted);
    EACH (const Found, found, unchecked)
        PUSH(workspace->arena, &folders, found->folder);
    arena_free(&scratch);
    return folders;
}

static void add_those_with_a_status(const Project *project, StrList paths, StrList *files) {
    SearchScope scope = {project->workspace, project->settings};
    EACH (const Str, path, paths) {
        if (name_of_path(*path).kind != NAME_PLAIN && !search_could_take(&scope, *path))
            continue;
        if (evidence_shows_a_record(project->workspace, project->settings, *path))
            PUSH(project->workspace->arena, files, *path);
    }
}

StrList discovery_passed_over(const Project *project) {
    StrList files = {0};
    add_those_with_a_status(project, project->workspace->unmarked, &files);
    EACH (const Found, found, project->workspace->finds)
        add_those_with_a_status(project, found->left_out, &files);
    return files;
}
