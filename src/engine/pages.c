#include "engine/pages.h"

#include "base/path.h"
#include "record/page.h"
#include "repo/inventory.h"
#include "repo/templates.h"
#include "repo/tree.h"

struct PageCandidate {
    Str path;
    const Record *page; /* only if it matters */
    Identity *identity;
    FileStamp stamp;
};

typedef struct {
    const Project *project;
    Arena *arena;
    Arena scratch;
    PageSearch *result;
} Search;

static bool is_in_catalog(const Search *search, Str path) {
    const Catalog *catalog = &search->project->workspace->catalog;
    Str folder = path_folder(path);
    Str name = path_name(path);
    if (catalog_find_file(catalog, folder, name))
        return true;
    Lookup own = name_is_front_page(name)
                     ? catalog_find_name(catalog, &(Identity){0}, &folder, name)
                     : (Lookup){0};
    return own.count && own.best[0]->role != ROLE_DELETED && str_equal(own.best[0]->path, path);
}

static void consider(Search *search, StrList *paths, Str path) {
    if (path_within(path, (Str){0}) && !is_in_catalog(search, path))
        PUSH(search->arena, paths, path);
}

static void consider_indexes(Search *search, StrList *paths, Str folder) {
    static const char *const NAMES[] = {"README.md", "readme.md", "Readme.md",  "index.md",
                                        "INDEX.md",  "_index.md", "README.mdx", "index.mdx"};
    EACH_IN (const char *const, name, NAMES)
        consider(search, paths, path_join(search->arena, folder, str_of(*name)));
}

/* With files as PATHs, as a hook passes them, the repository is not even listed. An index is read
 * all the same, because a named record may be missing from it. */
static void find_candidates(Search *search) {
    const Workspace *workspace = search->project->workspace;
    PageSearch *result = search->result;
    StrList paths = {0};
    result->has_listed = workspace->named.count == 0;
    EACH (const NamedPath, named, workspace->named) {
        result->has_listed |= named->is_folder;
        if (!named->is_folder)
            consider(search, &paths, path_relative(search->arena, workspace->root, named->path));
    }
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (workspace_names(workspace, buffer->path))
            consider(search, &paths, buffer->path);
    StrList documents =
        result->has_listed ? tree_documents(&search->scratch, workspace->root) : (StrList){0};
    EACH (const Str, path, documents)
        if (!is_in_catalog(search, *path))
            PUSH(search->arena, &result->documents, str_copy(search->arena, *path));
    str_list_sort_unique(&result->documents);
    EACH (const Str, path, result->documents)
        if (workspace_names(workspace, *path))
            PUSH(search->arena, &paths, *path);
    EACH (const Str, folder, workspace->catalog.collections)
        if (!result->has_listed)
            consider_indexes(search, &paths, *folder);
    if (paths.count != result->documents.count || workspace->named.count ||
        workspace->files.buffers.count)
        str_list_sort_unique(&paths);
    EACH (const Str, path, paths)
        PUSH(search->arena, &result->candidates, (PageCandidate){*path});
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
    PageCandidate *candidate = &search->result->candidates.items[index];
    if (!page_may_be(candidate->path))
        return;
    Arena scratch = {0};
    const Buffer *buffer = files_buffer(&workspace->files, candidate->path);
    FileContent content =
        buffer ? (FileContent){buffer->text, {.size = buffer->text.len}} : (FileContent){0};
    if ((buffer || file_load_unless_link(&scratch, workspace->root, candidate->path, FILE_MAX_BYTES,
                                         &content)) &&
        content.text.len) {
        Identity identity = page_identity(candidate->path);
        if (page_matters(&identity, content.text, &workspace->catalog) ||
            name_matters(search->project, candidate->path)) {
            candidate->identity = arena_copy(arena, &identity, sizeof identity);
            RecordSource source = {candidate->identity, str_copy(arena, content.text),
                                   .root = workspace->root};
            candidate->page =
                page_read(arena, source, search->project->settings, &workspace->catalog);
        }
        candidate->stamp = content.stamp;
    }
    arena_free(&scratch);
}

void pages_search(const Project *project, Arena *arena, PageSearch *result) {
    Search search = {project, arena, .result = result};
    find_candidates(&search);
    parallel_for(arena, result->candidates.count, examine, &search, (Progress){0});
    arena_free(&search.scratch);
}

static bool is_selected(const Project *project, Str path) {
    bool changed = !project->request->changed;
    EACH (const GitChange, change, project->git.files)
        changed = changed || str_equal(change->path, path);
    return changed && workspace_names(project->workspace, path);
}

static void add_page(Workspace *workspace, RecordList *all, const PageCandidate *candidate,
                     bool selected) {
    Str path = candidate->path;
    FileId id = candidate->identity->index =
        files_add(&workspace->files, workspace->arena, path, path);
    workspace->files.files.items[id].content =
        (FileContent){candidate->page->document.text, candidate->stamp};
    workspace->files.files.items[id].selected = selected;
    PUSH(workspace->arena, all, candidate->page);
}

static bool read_template(const Project *project, size_t collection, PageCandidate *template) {
    Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    Str path = template->path;
    const Buffer *buffer = files_buffer(&workspace->files, path);
    FileContent content =
        buffer ? (FileContent){buffer->text, {.size = buffer->text.len}} : (FileContent){0};
    if (!buffer && !file_load_unless_link(arena, workspace->root, path, FILE_MAX_BYTES, &content))
        return false;
    template->identity = NEW(arena, Identity);
    *template->identity = page_identity(path);
    template->identity->collection = collection;
    template->page = template_read(arena, (RecordSource){template->identity, content.text},
                                   project->settings, &workspace->catalog);
    template->stamp = content.stamp;
    return true;
}

/* A migration takes them along. `added` gets their paths. */
static void add_templates(const Project *project, Arena *scratch, RecordList *all, Map *added) {
    Workspace *workspace = project->workspace;
    const Catalog *catalog = &workspace->catalog;
    for (size_t i = 0; i < catalog->collections.count; i++) {
        Str folder = catalog->collections.items[i];
        StrList paths = {0};
        PUSH(scratch, &paths, template_for(workspace->arena, workspace, folder));
        EACH (const Str, path, workspace->templates)
            if (path_within(*path, folder))
                PUSH(scratch, &paths, *path);
        EACH (const Str, path, paths) {
            PageCandidate template = {*path};
            bool is_asked_for = is_selected(project, *path) || is_selected(project, folder);
            if (path->len && is_asked_for &&
                !inventory_is_foreign(project->workspace, project->settings, scratch, *path) &&
                map_add(added, *path) && read_template(project, i, &template))
                add_page(workspace, all, &template, true);
        }
    }
}

void pages_add(Project *project, const PageSearch *found) {
    Workspace *workspace = project->workspace;
    Arena scratch = {0};
    workspace->other_documents = found->documents;
    workspace->has_other_documents = found->has_listed;
    RecordList all = {project->records, workspace->catalog.record_count};
    Map templates = {.arena = &scratch};
    if (project->request->rules.migrate)
        add_templates(project, &scratch, &all, &templates);
    EACH (const PageCandidate, candidate, found->candidates)
        if (candidate->page && !map_get(&templates, candidate->path) &&
            !inventory_is_foreign(project->workspace, project->settings, &scratch, candidate->path))
            add_page(workspace, &all, candidate, is_selected(project, candidate->path));
    project->records = all.items;
    arena_free(&scratch);
}
