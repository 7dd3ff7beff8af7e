#include "discovery/discovery.h"

#include "base/path.h"
#include "base/utf8.h"
#include "discovery/evidence.h"
#include "git/git.h"
#include "os/folder.h"
#include "repo/folder.h"
#include "tools/tool.h"

/* Paths are from the root. */
typedef struct {
    SearchScope scope;
    Workspace *workspace;
    Arena *arena;
    FoundList finds;
} Discovery;

static Str absolute(const Workspace *workspace, Str path) {
    return path_join(workspace->arena, workspace->root, path);
}

static Str from_root(const Workspace *workspace, Str path) {
    return path_relative(workspace->arena, workspace->root, absolute(workspace, path));
}

/* While looking, a folder that cannot be read is simply not where the records are. */
static FolderListing entries_of(const Workspace *workspace, Str folder) {
    FolderListing listing;
    folder_read(workspace->arena, absolute(workspace, folder), &listing, NULL);
    return listing;
}

/* Takes it with all that is in it. False if there is no such folder. */
static bool add_whole(Discovery *discovery, Str folder) {
    Str real = absolute(discovery->workspace, folder);
    if (!file_is_folder(real) || !file_real_path(discovery->arena, real, &real, NULL))
        return false;
    folder = from_root(discovery->workspace, real);
    if (map_add(&discovery->scope.whole, folder))
        PUSH(discovery->arena, &discovery->finds, (Found){folder, .is_whole = true});
    return true;
}

typedef struct {
    Str file; /* such as `.adr-dir` */
    Str folder;
} Declaration;

typedef VEC(Declaration) Declarations;

/* What the settings of ADR tools in that folder name. */
static Declarations read_declarations(const Workspace *workspace, Str folder) {
    Arena *arena = workspace->arena;
    Declarations found = {0};
    FolderListing listing = entries_of(workspace, folder);
    for (Tool *tool = TOOLS; tool->name; tool++)
        EACH (const FolderEntry, entry, listing) {
            if ((tool->traits & TOOL_PUBLISHES) || !pattern_find(&tool->file, entry->name, NULL))
                continue;
            Str file = path_join(arena, folder, entry->name);
            Str text = files_peek(&workspace->files, arena, file, FILE_MAX_BYTES);
            text = str_from(text, utf8_bom_length(text));
            for (Match match; pattern_next(&tool->other_content, &text, &match);)
                PUSH(arena, &found,
                     (Declaration){file, path_join(arena, folder, str_trim(match.group[1]))});
        }
    return found;
}

/* A site's `404.md` does not count. */
static bool holds_numbered_files(const Workspace *workspace, Str folder) {
    FolderListing listing = entries_of(workspace, folder);
    EACH (const FolderEntry, entry, listing) {
        FileName name = name_read(entry->name);
        if (entry->kind != FILE_FOLDER && name_is_markdown(entry->name) &&
            name.kind == NAME_NUMBERED &&
            (name.number.digits.len < name.stem.len || number_is_padded(name.number)))
            return true;
    }
    return false;
}

/* Such as `.adr`, where adr-j keeps its settings. */
static bool is_for_settings(const Workspace *workspace, Str folder) {
    if (path_name(folder).data[0] != '.')
        return false;
    FolderListing listing = entries_of(workspace, folder);
    EACH (const FolderEntry, entry, listing)
        if (entry->kind == FILE_FOLDER || name_is_document(entry->name))
            return false;
    return listing.count > 0;
}

/* git lists nothing in it, and no link or submodule that leads to it. */
static bool is_unlisted(Workspace *workspace, Str folder) {
    const FileTree *tree = workspace_listing(workspace);
    const StrList lists[] = {tree->files, tree->repositories};
    EACH_IN (const StrList, list, lists)
        EACH (const Str, path, *list)
            if (path_within(*path, folder) || path_within(folder, *path))
                return false;
    return true;
}

/* `adr`, `docs/adr` and `docs/architecture/adr` count though they are empty, ignored by git or
 * behind a symbolic link. But `docs/site/adr`, if git ignores it, may be what a build has copied;
 * those go into `unlisted`. */
static bool add_usual(Discovery *discovery, Str folder, size_t depth_in_docs, StrList *unlisted) {
    bool any = false;
    FolderListing listing = entries_of(discovery->workspace, folder);
    EACH (const FolderEntry, entry, listing) {
        if (entry->kind != FILE_FOLDER && entry->kind != FILE_LINK)
            continue;
        Str path = path_join(discovery->arena, folder, entry->name);
        bool is_own = entry->name.data[0] != '.' && entry->kind == FILE_FOLDER;
        bool is_usual =
            collection_has_usual_name(path) && !is_for_settings(discovery->workspace, path);
        if (is_usual && depth_in_docs == 2 && is_unlisted(discovery->workspace, path))
            PUSH(discovery->arena, unlisted, path);
        else if (is_usual)
            any |= add_whole(discovery, path);
        else if (depth_in_docs == 0
                     ? folder_is_docs(path)
                     : depth_in_docs == 1 && is_own && folder_kind(entry->name) == FOLDER_ORDINARY)
            any |= add_usual(discovery, path, depth_in_docs + 1, unlisted);
    }
    return any;
}

/* Those that need no evidence, from the root or from a folder that is given as PATH. */
static bool add_expected(Discovery *discovery, Str folder) {
    StrList unlisted = {0};
    bool any = add_usual(discovery, folder, folder_is_docs(absolute(discovery->workspace, folder)),
                         &unlisted);
    Declarations declarations = read_declarations(discovery->workspace, folder);
    EACH (const Declaration, declaration, declarations)
        any |= add_whole(discovery, declaration->folder);
    if (any)
        return true;
    EACH (const Str, path, unlisted)
        any |= add_whole(discovery, *path);
    return any;
}

static bool has_settings_of_its_own(const Discovery *discovery, Str folder) {
    folder = from_root(discovery->workspace, folder);
    for (; path_has_name(folder); folder = path_folder(folder))
        if (workspace_has(discovery->workspace,
                          path_join(discovery->arena, folder, STR(CONFIG_NAME))))
            return true;
    return false;
}

/* A pattern passes over a package that is a root of its own, as the search does. */
static bool add_configured(Discovery *discovery, const ListedName *listed, Error *error) {
    Workspace *workspace = discovery->workspace;
    if (add_whole(discovery, listed->name))
        return true;
    bool any = false;
    StrList matches = wildcard_expand(discovery->arena, workspace->root, listed->name);
    EACH (const Str, match, matches)
        any |= has_settings_of_its_own(discovery, *match) || add_whole(discovery, *match);
    if (any)
        return true;
    error_set(error, ERROR_SETTINGS, "the collection `%.*s` is no folder in %.*s",
              FMT(listed->name), FMT(workspace->root));
    FoundList finds = search_collections(&discovery->scope, workspace_documents(workspace));
    if (finds.count)
        error_reword(error, "%.*s; there are records in `%.*s`, so correct `collections`",
                     FMT(error->message), FMT(path_or_dot(finds.items[0].folder)));
    return config_locate_error(discovery->scope.settings, listed->line, error);
}

/* To name a folder of numbered files is evidence enough. */
static void add_named_folder(Discovery *discovery, Str folder) {
    const Workspace *workspace = discovery->workspace;
    if (path_find_around(&discovery->scope.whole, folder))
        return;
    EACH (const Found, found, discovery->finds)
        if (discovery->scope.settings->collections.count && path_within(found->folder, folder))
            return;
    PUSH(discovery->arena, &discovery->scope.asked, folder);
    if (add_expected(discovery, folder))
        return;
    Str around = collection_around(discovery->arena, (Str){0}, folder);
    if (around.len)
        add_whole(discovery, around);
    else if (collection_has_usual_name(absolute(workspace, folder)) ||
             holds_numbered_files(workspace, folder))
        add_whole(discovery, folder);
}

static WalkStep within_collection(const void *others, Str folder) {
    Str name = path_name(folder);
    bool is_foreign = name.data[0] == '.' || folder_kind(name) == FOLDER_VENDORED;
    return is_foreign || map_get(others, folder) ? WALK_SKIPS : WALK_ENTERS;
}

/* From the disk, since what git ignores counts here. Hidden files are editors' locks and the like.
 */
static bool list_whole(Discovery *discovery, Found *found, Error *error) {
    const Workspace *workspace = discovery->workspace;
    const Map *whole = &discovery->scope.whole;
    FileTree tree =
        tree_walk(discovery->arena, workspace->root, found->folder, within_collection, whole);
    EACH (const Str, folder, tree.unreadable)
        if (!folder_read(discovery->arena, absolute(workspace, *folder), &(FolderListing){0},
                         error))
            return false;
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (path_within(buffer->path, found->folder))
            PUSH(discovery->arena, &tree.files, buffer->path);
    EACH (const Str, path, tree.files)
        if (name_is_document(*path) && path_name(*path).data[0] != '.')
            PUSH(discovery->arena, &found->documents, *path);
    str_list_sort_unique(&found->documents);
    found->links = tree.links;
    EACH (const Str, path, found->documents)
        discovery->scope.has_any =
            discovery->scope.has_any || !name_is_index_or_template(name_of_path(*path));
    return true;
}

static void add_documents(Arena *arena, Str folder, StrList files, StrList *documents) {
    EACH (const Str, path, files)
        if (name_is_document(*path))
            PUSH(arena, documents, folder.len ? path_join(arena, folder, *path) : *path);
}

/* Outside a repository the root may be any large folder, with a note in it that an editor opens. */
static bool is_worth_searching(const Workspace *workspace) {
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder || name_of_path(named->path).kind != NAME_PLAIN ||
            folder_speaks_of_decisions(path_folder(named->path)))
            return true;
    return workspace->named.count == 0 || git_top((Git){workspace->arena, workspace->root}).len;
}

/* What git lists, and the PATHs even where it does not. */
static StrList list_searched(Discovery *discovery, bool everywhere) {
    Workspace *workspace = discovery->workspace;
    Arena *arena = discovery->arena;
    StrList paths = {0};
    EACH (const Str, folder, discovery->scope.asked)
        if ((folder->len || !everywhere) && !map_get(&discovery->scope.whole, *folder))
            add_documents(arena, *folder, tree_survey(arena, absolute(workspace, *folder)).files,
                          &paths);
    if (everywhere) {
        add_documents(arena, (Str){0}, workspace_documents(workspace), &paths);
        EACH (const NamedPath, named, workspace->named)
            if (!named->is_folder && name_is_markdown(named->path))
                PUSH(arena, &paths, from_root(workspace, named->path));
        EACH (const Buffer, buffer, workspace->files.buffers)
            if (name_is_markdown(buffer->path))
                PUSH(arena, &paths, buffer->path);
    }
    str_list_sort_unique(&paths);
    return paths;
}

static int compare_finds(const void *a, const void *b) {
    return str_compare(((const Found *)a)->folder, ((const Found *)b)->folder);
}

/* A file belongs to the innermost collection around it. */
static void share_out(Discovery *discovery) {
    const Workspace *workspace = discovery->workspace;
    Map by_folder = {.arena = discovery->arena};
    SORT(discovery->finds, compare_finds);
    EACH (Found, found, discovery->finds)
        *map_slot(&by_folder, found->folder) = found;
    EACH (Found, found, discovery->finds) {
        size_t kept = 0;
        EACH (const Str, path, found->documents) {
            if (by_folder.count == 1 || path_find_around(&by_folder, *path) == found)
                found->documents.items[kept++] = *path;
            if (!found->is_whole && file_info(absolute(workspace, *path)).kind == FILE_LINK)
                PUSH(discovery->arena, &found->links, *path);
        }
        found->documents.count = kept;
    }
    StrList deleted = workspace->narrowing ? workspace->narrowing->deleted : (StrList){0};
    EACH (const Str, path, deleted) {
        Found *found = path_find_around(&by_folder, *path);
        if (found && name_is_markdown(*path))
            PUSH(discovery->arena, &found->deleted, *path);
    }
}

static bool add_unsearched(Discovery *discovery, Error *error) {
    const Workspace *workspace = discovery->workspace;
    ListedNames configured = discovery->scope.settings->collections;
    EACH (const ListedName, listed, configured)
        if (!add_configured(discovery, listed, error))
            return false;
    if (!configured.count && !add_expected(discovery, (Str){0}) &&
        collection_has_usual_name(workspace->root) && holds_numbered_files(workspace, (Str){0}))
        add_whole(discovery, (Str){0});
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder)
            add_named_folder(discovery, from_root(workspace, named->path));
    EACH (Found, found, discovery->finds)
        if (!list_whole(discovery, found, error))
            return false;
    return true;
}

static bool find_records(Workspace *workspace, const Settings *settings, Error *error) {
    Arena *arena = workspace->arena;
    Discovery discovery = {{workspace, settings, {arena}}, workspace, arena};
    bool everywhere = !settings->collections.count && is_worth_searching(workspace);
    if (everywhere)
        workspace_start_listing(workspace);
    if (!add_unsearched(&discovery, error))
        return false;
    FoundList searched =
        search_collections(&discovery.scope, list_searched(&discovery, everywhere));
    EACH (Found, found, searched) {
        if (found->is_whole && !list_whole(&discovery, found, error))
            return false;
        PUSH(arena, &discovery.finds, *found);
    }
    share_out(&discovery);
    workspace->finds = discovery.finds;
    if (!roles_assign(workspace, settings, error))
        return false;
    workspace_select_files(workspace);
    return true;
}

typedef struct {
    Str root;
    StrList remotes;
} RemoteQuery;

static void read_remotes(void *context, Arena *arena) {
    RemoteQuery *query = context;
    query->remotes = remotes_read(arena, query->root);
}

bool discovery_run(Workspace *workspace, const Settings *settings, Error *error) {
    RemoteQuery query = {workspace->root};
    Task *asking = task_start(workspace->arena, read_remotes, &query);
    bool ok = find_records(workspace, settings, error);
    task_finish(workspace->arena, asking);
    workspace->catalog.remotes = query.remotes;
    workspace_finish_listing(workspace);
    return ok;
}

FoundList discovery_everywhere(Workspace *workspace, const Settings *settings) {
    if (settings->collections.count == 0)
        return (FoundList){0};
    SearchScope scope = {workspace, settings, workspace->catalog.by_folder};
    return search_collections(&scope, workspace_documents(workspace));
}

bool found_touches(const Found *found, Str path) {
    if (found->is_whole)
        return path_within(path, found->folder) || path_within(found->folder, path);
    EACH (const Str, document, found->documents)
        if (path_within(*document, path))
            return true;
    return false;
}

StrList discovery_passed_over(Workspace *workspace, const Settings *settings) {
    StrList files = {0};
    EACH (const Str, path, workspace->namesakes)
        PUSH(workspace->arena, &files, *path);
    const Evidence *evidence =
        evidence_of_each(workspace, settings, workspace->arena, workspace->unmarked);
    EACH (const Str, path, workspace->unmarked)
        if (evidence_shows_a_record(*evidence++))
            PUSH(workspace->arena, &files, *path);
    return files;
}

Str discovery_stale_folder(const Workspace *workspace) {
    const Catalog *catalog = &workspace->catalog;
    Declarations declarations = read_declarations(workspace, (Str){0});
    EACH (const Declaration, declaration, declarations)
        if (catalog->record_count && !workspace_has(workspace, declaration->folder))
            return str_format(workspace->arena,
                              "`%.*s`, which %.*s names, is gone; there are records in `%.*s`",
                              FMT(declaration->folder), FMT(declaration->file),
                              FMT(path_or_dot(catalog->identities.items[0].place)));
    return (Str){0};
}
