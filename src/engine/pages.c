#include "engine/pages.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/path.h"
#include "record/page.h"
#include "workspace/inventory.h"

typedef struct {
    Identity identity;
    FileContent content; /* only if it matters */
} Candidate;

typedef struct {
    const Project *project;
    Arena scratch;
    Map seen;
    VEC(Candidate *) candidates;
} Search;

static void consider(Search *search, Str path) {
    if (!page_may_be(path) || !path_within(path, (Str){0}) || !map_add(&search->seen, path))
        return;
    Candidate *candidate = NEW(&search->scratch, Candidate);
    candidate->identity = page_identity(path);
    PUSH(&search->scratch, &search->candidates, candidate);
}

static void consider_indexes(Search *search, Str folder) {
    const Workspace *workspace = search->project->workspace;
    static const char *const NAMES[] = {"README.md", "readme.md", "Readme.md",  "index.md",
                                        "INDEX.md",  "_index.md", "README.mdx", "index.mdx"};
    EACH_IN (const char *const, name, NAMES)
        consider(search, path_join(workspace->arena, folder, str_of(*name)));
}

static bool is_named(const Workspace *workspace, Arena *scratch, Str path) {
    Str absolute = path_join(scratch, workspace->root, path);
    EACH (const NamedPath, named, workspace->named)
        if (path_within(absolute, named->path))
            return true;
    return workspace->named.count == 0;
}

/* With files as PATHs, as a hook passes them, the repository is not even listed. An index is read
 * all the same, because a named record may be missing from it. */
static void find_candidates(Search *search) {
    Workspace *workspace = search->project->workspace;
    EACH (const Identity, identity, workspace->catalog.identities)
        if (identity->role != ROLE_DELETED)
            map_add(&search->seen, identity->path);
    bool needs_tree = workspace->named.count == 0;
    EACH (const NamedPath, named, workspace->named) {
        needs_tree |= named->is_folder;
        if (!named->is_folder)
            consider(search, path_relative(workspace->arena, workspace->root, named->path));
    }
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (is_named(workspace, &search->scratch, buffer->path))
            consider(search, buffer->path);
    StrList paths = needs_tree ? workspace_tree(workspace) : (StrList){0};
    EACH (const Str, path, paths)
        if (name_is_markdown(*path) && !map_get(&search->seen, *path) &&
            is_named(workspace, &search->scratch, *path))
            consider(search, *path);
    EACH (const Str, folder, workspace->catalog.collections)
        if (!needs_tree)
            consider_indexes(search, *folder);
}

/* It would be a record, if its name had a number. */
static bool name_matters(const Project *project, Str path) {
    return project->rules.levels[rule_index(&rule_filename_format)] != LEVEL_OFF &&
           str_list_has(project->workspace->unmarked, path);
}

/* One that cannot be read is no record, and so no reason to fail. A symbolic link's target is
 * checked under its own name. */
static void examine(void *context, size_t index, Arena *arena) {
    const Search *search = context;
    const Workspace *workspace = search->project->workspace;
    Candidate *candidate = search->candidates.items[index];
    Arena scratch = {0};
    Str path = path_join(&scratch, workspace->root, candidate->identity.path);
    const Buffer *buffer = files_buffer(&workspace->files, candidate->identity.path);
    FileContent content =
        buffer ? (FileContent){buffer->text, {.size = buffer->text.len}} : (FileContent){0};
    struct stat info;
    if ((buffer || (lstat(C_PATH(path), &info) == 0 && S_ISREG(info.st_mode) &&
                    file_read_at(&scratch, AT_FDCWD, path, FILE_MAX_BYTES, &content, NULL))) &&
        (name_matters(search->project, candidate->identity.path) ||
         page_matters((RecordSource){&candidate->identity, content.text, .root = workspace->root},
                      &workspace->catalog)))
        candidate->content = (FileContent){str_copy(arena, content.text), content.stamp};
    arena_free(&scratch);
}

static bool is_selected(const Project *project, Arena *scratch, Str path) {
    bool changed = !project->request->changed;
    EACH (const GitChange, change, project->git.files)
        changed = changed || str_equal(change->path, path);
    return changed && is_named(project->workspace, scratch, path);
}

bool pages_exclude(const Project *project, Arena *scratch, Str path) {
    /* Another project's pages are checked under its own settings, and a fixture's links are data.
     */
    for (Str folder = path_folder(path); folder.len; folder = path_folder(folder))
        if (str_among(
                path_name(folder),
                "node_modules|vendor|third_party|fixtures|__fixtures__|testdata|__snapshots__") ||
            file_exists(path_join(scratch, project->workspace->root,
                                  path_join(scratch, folder, STR(CONFIG_NAME)))))
            return true;
    return inventory_excludes(scratch, project->settings, path);
}

static int compare_paths(const void *a, const void *b) {
    return str_compare((*(Candidate *const *)a)->identity.path,
                       (*(Candidate *const *)b)->identity.path);
}

void pages_read(Project *project) {
    Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    Search search = {project};
    search.seen.arena = &search.scratch;
    find_candidates(&search);
    SORT(search.candidates, compare_paths);
    parallel_for(arena, search.candidates.count, examine, &search, (Progress){0});

    RecordList all = {project->records, workspace->catalog.record_count};
    EACH (Candidate *const, at, search.candidates) {
        Candidate *candidate = *at;
        Str path = candidate->identity.path;
        if (candidate->content.text.len == 0 || pages_exclude(project, &search.scratch, path))
            continue;
        FileId id = candidate->identity.index = files_add(&workspace->files, arena, path, path);
        workspace->files.files.items[id].kept = candidate->content;
        workspace->files.files.items[id].selected = is_selected(project, &search.scratch, path);
        RecordSource source = {arena_copy(arena, &candidate->identity, sizeof(Identity)),
                               candidate->content.text, .root = workspace->root};
        PUSH(arena, &all, page_read(arena, source, project->settings, &workspace->catalog));
    }
    project->records = all.items;
    arena_free(&search.scratch);
}
