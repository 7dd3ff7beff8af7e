/* Fills a project's file store. */
#include "base/path.h"
#include "discovery/strays.h"
#include "edit/demands.h"
#include "engine/project.h"
#include "index/index.h"
#include "mention/citation.h"
#include "mention/relink.h"
#include "record/page.h"
#include "repo/folder.h"
#include "snapshot/snapshot.h"

bool project_asks_about_folders(const Project *project) {
    EACH (const NamedPath, named, project->workspace->named)
        if (named->is_folder)
            return true;
    return project->workspace->named.count == 0;
}

/* Those of `listed` that the PATHs hold, and the files among the PATHs, in no order. */
static StrList paths_asked_for(const Workspace *workspace, Arena *arena, StrList listed) {
    StrList paths = {0};
    EACH (const Str, path, listed)
        if (workspace_names(workspace, *path))
            PUSH(arena, &paths, *path);
    EACH (const NamedPath, named, workspace->named)
        if (!named->is_folder && path_within(named->path, workspace->root))
            PUSH(arena, &paths, path_relative(arena, workspace->root, named->path));
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (workspace_names(workspace, buffer->path) && path_within(buffer->path, (Str){0}))
            PUSH(arena, &paths, buffer->path);
    return paths;
}

static bool is_selected(const Project *project, Str path) {
    bool changed = !project->request->changed;
    EACH (const GitChange, change, project->git.files)
        changed = changed || str_equal(change->path, path);
    return changed && workspace_names(project->workspace, path);
}

/* A file that is no record, and cannot be read, is no reason to fail. A symbolic link's target is
 * checked under its own name. */
static bool load(const Workspace *workspace, Arena *arena, Str path, FileContent *content) {
    const Buffer *buffer = files_buffer(&workspace->files, path);
    if (!buffer)
        return file_load_unless_link(arena, workspace->root, path, FILE_MAX_BYTES, content);
    *content = (FileContent){buffer->text, {.size = buffer->text.len}};
    return true;
}

/* `record` is NULL for a plain file. */
static FileId store(Project *project, File file, const Record *record) {
    Workspace *workspace = project->workspace;
    RecordList records = {project->records, project_file_count(project), project->records_room};
    PUSH(workspace->arena, &records, record);
    project->records = records.items;
    project->records_room = records.capacity;
    PUSH(workspace->arena, &workspace->files.files, file);
    return records.count - 1;
}

/* A file that may turn out to be a page. */
typedef struct {
    Identity identity;
    FileStamp stamp;
    const Record *page; /* only if it matters */
    bool paths_hold;
} PageCandidate;

typedef struct {
    Project *project;
    StrList documents; /* none with files as PATHs */
    StrList strays;
    VEC(PageCandidate) candidates;
} Reading;

static bool is_in_catalog(const Catalog *catalog, Str path) {
    Str folder = path_folder(path);
    Str name = path_name(path);
    if (catalog_find_file(catalog, folder, name))
        return true;
    Lookup own = name_is_front_page(name)
                     ? catalog_find_name(catalog, &(Identity){0}, &folder, name)
                     : (Lookup){0};
    return own.count && own.best[0]->role != ROLE_DELETED && str_equal(own.best[0]->path, path);
}

/* A site's menu is among the records or above them, and so is a page that is named after them. */
static void add_menus(const Reading *reading, Arena *arena, Str collection, StrList *paths) {
    static const char *const MENUS[] = {"mkdocs.yml", "mkdocs.yaml", "SUMMARY.md"};
    const Workspace *workspace = reading->project->workspace;
    bool lists = project_asks_about_folders(reading->project);
    if (!lists && collection.len)
        PUSH(arena, paths, CONCAT(arena, collection, STR(".md")));
    for (Str folder = collection;; folder = path_folder(folder)) {
        EACH_IN (const char *const, name, MENUS) {
            Str path = path_join(arena, folder, str_of(*name));
            if (!lists || (page_is_menu(path) && workspace_names(workspace, path)))
                PUSH(arena, paths, path);
        }
        if (folder.len == 0)
            return;
    }
}

/* With files as PATHs, as a hook passes them, no other page is looked at. An index is read
 * all the same, because a named record may be missing from it. */
static void find_candidates(Reading *reading, Arena *arena) {
    static const char *const INDEXES[] = {"README.md", "readme.md", "Readme.md",  "index.md",
                                          "INDEX.md",  "_index.md", "README.mdx", "index.mdx"};
    const Workspace *workspace = reading->project->workspace;
    const Catalog *catalog = &workspace->catalog;
    bool lists = project_asks_about_folders(reading->project);
    StrList paths = paths_asked_for(workspace, arena, reading->documents);
    EACH (const Str, folder, catalog->collections) {
        if (!path_within(*folder, (Str){0}))
            continue;
        add_menus(reading, arena, *folder, &paths);
        EACH_IN (const char *const, name, INDEXES)
            if (!lists)
                PUSH(arena, &paths, path_join(arena, *folder, str_of(*name)));
    }
    EACH (const Str, path, reading->strays)
        if (workspace_names(workspace, *path))
            PUSH(arena, &paths, *path);
    str_list_sort_unique(&paths);
    EACH (const Str, path, paths)
        if (!is_in_catalog(catalog, *path) &&
            (page_may_be(*path) || str_list_has(reading->strays, *path)))
            PUSH(arena, &reading->candidates, (PageCandidate){page_identity(*path)});
}

/* The check will ask, and has only one thread. False also if it will not. */
static bool paths_are_known_to_hold(const Project *project, Str path, Str text) {
    return project_link_root(project).len &&
           project->rules.levels[rule_index(&rule_broken_link)] != LEVEL_OFF &&
           !dead_paths_may_be_in(project->workspace, path, text);
}

static void examine(void *context, size_t index, Arena *arena) {
    const Reading *reading = context;
    const Project *project = reading->project;
    const Workspace *workspace = project->workspace;
    PageCandidate *candidate = &reading->candidates.items[index];
    const Identity *identity = &candidate->identity;
    bool is_stray = str_list_has(reading->strays, identity->path);
    /* A pattern holds for any file that has no number. */
    bool name_matters = is_stray || ((project->rules.asked_for[rule_index(&rule_filename_format)] ||
                                      demands_a_name(project->settings)) &&
                                     str_list_has(workspace->unmarked, identity->path));
    Arena scratch = {0};
    FileContent content;
    bool has_text = !path_is_vendored_or_data(identity->path) &&
                    load(workspace, &scratch, identity->path, &content) && content.text.len;
    candidate->paths_hold =
        has_text && paths_are_known_to_hold(project, identity->path, content.text);
    if (has_text && (name_matters ||
                     page_matters(identity, content.text, &workspace->catalog, workspace->root))) {
        RecordSource source = {identity, str_copy(arena, content.text), workspace->root};
        Record *page = page_read(arena, source, project->settings, &workspace->catalog);
        page->is_stray = is_stray;
        candidate->page = page;
        candidate->stamp = content.stamp;
        /* The check will want its entries, and has only one thread. */
        if (project->rules.levels[rule_index(&rule_stale_index)] != LEVEL_OFF)
            index_candidate(candidate->page, &workspace->catalog);
    }
    arena_free(&scratch);
}

static bool read_record(const Project *project, FileId file, Arena *arena, Error *error) {
    Workspace *workspace = project->workspace;
    if (!files_read(&workspace->files, file, arena, error))
        return false;
    File *stored = &workspace->files.files.items[file];
    stored->paths_hold = paths_are_known_to_hold(project, stored->path, stored->content.text);
    RecordSource source = {&workspace->catalog.identities.items[file], stored->content.text,
                           project_link_root(project)};
    project->records[file] = record_read(arena, source, project->settings, &workspace->catalog);
    return true;
}

/* The search for pages may take long, so it goes with the first job, even if that has no record. */
static void read_next(void *context, size_t file, Arena *arena) {
    Reading *reading = context;
    const Project *project = reading->project;
    if (file == 0 && project_link_root(project).len) {
        find_candidates(reading, arena);
        parallel_for(arena, reading->candidates.count, examine, reading, (Progress){0});
    }
    if (file < project_count(project))
        read_record(project, file, arena, NULL);
}

/* A migration takes them along. `added` gets their paths. */
static void add_templates(Project *project, size_t collection, Map *added) {
    Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    Str folder = workspace->catalog.collections.items[collection];
    StrList paths = {0};
    PUSH(added->arena, &paths, template_for(arena, workspace, folder));
    EACH (const Str, path, workspace->templates)
        if (path_within(*path, folder))
            PUSH(added->arena, &paths, *path);
    EACH (const Str, path, paths) {
        File file = {*path, *path, .selected = true};
        if (!path->len || !(is_selected(project, *path) || is_selected(project, folder)) ||
            path_is_foreign(workspace, project->settings, added->arena, *path) ||
            !map_add(added, *path) || !load(workspace, arena, *path, &file.content))
            continue;
        Identity *identity = NEW(arena, Identity);
        *identity = page_identity(*path);
        identity->collection = collection;
        identity->index = store(project, file,
                                template_read(arena, (RecordSource){identity, file.content.text},
                                              project->settings, &workspace->catalog));
    }
}

static void add_pages(const Reading *reading) {
    Project *project = reading->project;
    Workspace *workspace = project->workspace;
    Arena scratch = {0};
    Map templates = {.arena = &scratch};
    if (project->request->rules.migrate)
        for (size_t i = 0; i < workspace->catalog.collections.count; i++)
            add_templates(project, i, &templates);
    EACH (PageCandidate, candidate, reading->candidates) {
        Str path = candidate->identity.path;
        if (!candidate->page && candidate->paths_hold)
            PUSH(workspace->arena, &project->passed_over, path);
        if (!candidate->page || map_get(&templates, path) ||
            path_is_foreign(workspace, project->settings, &scratch, path))
            continue;
        FileContent content = {candidate->page->document.text, candidate->stamp};
        File file = {path, path, content, is_selected(project, path), candidate->paths_hold};
        candidate->identity.index = store(project, file, candidate->page);
    }
    arena_free(&scratch);
}

bool reading_run(Project *project, Error *error) {
    Arena *arena = project->workspace->arena;
    size_t count = project->records_room = project_count(project);
    project->records = NEW_ARRAY(arena, const Record *, count);
    project->passed_over = (StrList){0};
    Reading reading = {project};
    if (project_link_root(project).len && project_asks_about_folders(project))
        reading.documents = workspace_documents(project->workspace);
    if (project_link_root(project).len)
        reading.strays = strays_find(project->workspace, project->settings);
    parallel_for(arena, count ? count : 1, read_next, &reading,
                 progress_of(project->request->progress, "Reading"));
    /* The threads keep no errors, so one that failed there is read again for its reason. */
    for (FileId file = 0; file < count; file++)
        if (!project->records[file] && !read_record(project, file, arena, error))
            return false;
    add_pages(&reading);
    return true;
}

/* The files that are neither records nor pages. Most hold nothing for a rule, and are not kept. */
typedef struct {
    const Workspace *workspace;
    const Names *names; /* NULL unless a rule looks for IDs */
    VEC(File) files;    /* those that matter get their content */
} PlainSearch;

/* For IDs, a buffer is kept whatever it holds, since the next edit may cite a record. */
static void examine_plain_file(void *context, size_t index, Arena *arena) {
    const PlainSearch *search = context;
    const Workspace *workspace = search->workspace;
    File *file = &search->files.items[index];
    if (path_is_vendored_or_data(file->path))
        return;
    bool is_buffer = files_buffer(&workspace->files, file->path);
    Arena scratch = {0};
    FileContent content;
    if ((is_buffer ? load(workspace, &scratch, file->path, &content)
                   : file_load_text(&scratch, workspace->root, file->path, &content)) &&
        ((search->names && (is_buffer || citations_may_be_in(search->names, content.text))) ||
         dead_paths_may_be_in(workspace, file->path, content.text)))
        file->content = (FileContent){str_copy(arena, content.text), content.stamp};
    arena_free(&scratch);
}

static Names *names_of(const Project *project) {
    if (project->workspace->names)
        return project->workspace->names;
    Arena scratch = {0};
    Snapshot snapshot = project_snapshot(project, &scratch, project->records);
    Names *names = names_for(&snapshot);
    arena_free(&scratch);
    return names;
}

static void add_plain_file(Project *project, File file) {
    Arena *arena = project->workspace->arena;
    if (!citations_are_sought_in(names_of(project), file.path, file.content.text))
        return;
    store(project, file, NULL);
    PUSH(arena, &project->plain_files, plain_text_read(arena, file.path, file.content.text));
}

void reading_add_plain_files(Project *project) {
    if (!project->rules.reads_any_file || project_count(project) == 0)
        return;
    Workspace *workspace = project->workspace;
    Arena scratch = {0};
    Map seen = {.arena = &scratch};
    EACH (const File, file, workspace->files.files)
        map_add(&seen, file->real_path);
    PlainSearch search = {workspace};
    if (project->rules.seeks_ids)
        search.names = names_of(project);
    else
        EACH (const Str, path, project->passed_over)
            map_add(&seen, *path);
    StrList paths = paths_asked_for(
        workspace, workspace->arena,
        project_asks_about_folders(project) ? workspace_listing(workspace)->files : (StrList){0});
    str_list_sort_unique(&paths);
    EACH (const Str, path, paths)
        if (!map_get(&seen, *path) && is_selected(project, *path))
            PUSH(&scratch, &search.files, (File){*path, *path, .selected = true});
    parallel_for(workspace->arena, search.files.count, examine_plain_file, &search, (Progress){0});
    EACH (const File, file, search.files)
        if (str_is_set(file->content.text))
            add_plain_file(project, *file);
    arena_free(&scratch);
}
