#include "discovery/discovery.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "repo/folder.h"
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

static bool usual_places_yield(Workspace *workspace, const Settings *settings) {
    EACH (const Str, folder, workspace->usual)
        if (yields(workspace, *folder))
            return true;
    return settings->collections.count > 0;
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

FoundList discovery_everywhere(Workspace *workspace, const Settings *settings) {
    SearchScope scope = {workspace, settings};
    return search_collections(&scope, workspace_tree(workspace));
}

static FoundList follow_leads(Workspace *workspace, const Settings *settings) {
    SearchScope scope = {workspace, settings};
    StrList leads = find_leads(&scope);
    if (leads.count == 0)
        return (FoundList){0};
    Arena scratch = {0};
    FoundList list = search_collections(&scope, list_with(&scratch, workspace, leads, scope.asked));
    arena_free(&scratch);
    FoundList touched = touched_by(workspace->arena, list, leads);
    /* References must resolve as they do in a run with no PATH. */
    return touched.count && !usual_places_yield(workspace, settings) ? list : touched;
}

bool discovery_run(Workspace *workspace, const Settings *settings, Error *error) {
    FoundList list = workspace->named.count || usual_places_yield(workspace, settings)
                         ? follow_leads(workspace, settings)
                         : discovery_everywhere(workspace, settings);
    return !list.count || workspace_adopt(workspace, settings, list, error);
}

StrList discovery_unchecked(Workspace *workspace, const Settings *settings) {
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
    SearchScope scope = {workspace, settings};
    FoundList list =
        search_collections(&scope, workspace->has_other_documents ? workspace->other_documents
                                                                  : workspace_tree(workspace));
    FoundList unchecked = touched_by(&scratch, list, wanted);
    EACH (const Found, found, unchecked)
        PUSH(workspace->arena, &folders, found->folder);
    arena_free(&scratch);
    return folders;
}

static void add_those_with_a_status(Workspace *workspace, const Settings *settings, StrList paths,
                                    StrList *files) {
    SearchScope scope = {workspace, settings};
    EACH (const Str, path, paths) {
        if (name_of_path(*path).kind != NAME_PLAIN && !search_could_take(&scope, *path))
            continue;
        if (evidence_shows_a_record(workspace, settings, *path))
            PUSH(workspace->arena, files, *path);
    }
}

StrList discovery_passed_over(Workspace *workspace, const Settings *settings) {
    StrList files = {0};
    add_those_with_a_status(workspace, settings, workspace->unmarked, &files);
    EACH (const Found, found, workspace->finds)
        add_those_with_a_status(workspace, settings, found->left_out, &files);
    return files;
}

static Str folder_in_root(const Workspace *workspace, Str written) {
    return path_relative(workspace->arena, workspace->root,
                         path_join(workspace->arena, workspace->root, written));
}

/* The folder that most of `old`'s files went to; unset if git knows of none. */
static Str ask_git(Workspace *workspace, Str old) {
    Renames renames = *workspace_renames(workspace);
    StrList tree = renames.backwards.count ? workspace_tree(workspace) : (StrList){0};
    Poll folders = {.arena = workspace->arena};
    EACH (const Str, path, tree) {
        Str before = *path;
        for (int i = 0; i < RENAMES_IN_A_ROW && before.len && !path_within(before, old); i++)
            before = renames_next(&renames.backwards, before);
        if (!before.len || !path_within(before, old))
            continue;
        Str below = str_from(before, old.len);
        Str folder = str_ends(*path, below) ? str_slice(*path, 0, path->len - below.len)
                                            : path_folder(*path);
        poll_cast(&folders, path_or_dot(folder), NULL);
    }
    return poll_commonest(&folders).text;
}

static bool is_in_the_settings(Workspace *workspace, const Settings *settings, Str folder) {
    EACH (const ListedName, known, settings->collections)
        if (path_within(folder, folder_in_root(workspace, known->name)))
            return true;
    return false;
}

/* Empty if nothing says. */
static Str whereabouts(Workspace *workspace, const Settings *settings, Str old) {
    Str moved = ask_git(workspace, old);
    if (moved.len)
        return str_format(workspace->arena, "git shows that its records moved to `%.*s`",
                          FMT(moved));
    if (workspace_has(workspace, old)) /* It may be waiting for its first record. */
        return (Str){0};
    StrList folders = {0};
    EACH (const Str, folder, workspace->catalog.collections)
        PUSH(workspace->arena, &folders, path_or_dot(*folder));
    FoundList finds = folders.count ? (FoundList){0} : discovery_everywhere(workspace, settings);
    EACH (const Found, found, finds)
        if (!is_in_the_settings(workspace, settings, found->folder))
            PUSH(workspace->arena, &folders, path_or_dot(found->folder));
    return folders.count ? str_format(workspace->arena, "there are records in `%.*s`",
                                      FMT(str_join(workspace->arena, folders, "`, `")))
                         : (Str){0};
}

void discovery_explain_moved(Workspace *workspace, const Settings *settings, Error *error) {
    EACH (const ListedName, folder, settings->collections) {
        Str old = folder_in_root(workspace, folder->name);
        if (error->code != ERROR_SETTINGS || str_has_any(old, "*?[") ||
            workspace_has(workspace, old))
            continue;
        Str now = whereabouts(workspace, settings, old);
        if (now.len)
            error_reword(error, "%.*s; %.*s, so correct `collections`", FMT(error->message),
                         FMT(now));
        return;
    }
}

/* Moving the records one by one leaves the folder behind, perhaps with a README in it. */
static bool is_emptied(const Workspace *workspace, Str folder) {
    EACH (const Identity, identity, workspace->catalog.identities)
        if (identity->role == ROLE_RECORD && path_within(identity->path, folder))
            return false;
    FolderListing listing = {0};
    folder_list(workspace->arena, path_join(workspace->arena, workspace->root, folder), &listing,
                NULL);
    EACH (const FolderEntry, entry, listing)
        if (name_read(entry->name).kind != NAME_PLAIN)
            return false;
    return true;
}

Str discovery_moved_adr_dir(Workspace *workspace, const Settings *settings) {
    Arena *arena = workspace->arena;
    Str text = files_peek(&workspace->files, arena, STR(".adr-dir"), FILE_MAX_BYTES);
    Str written = str_trim(line_rest(text, utf8_bom_length(text)));
    Str old = folder_in_root(workspace, written);
    Str now = written.len && is_emptied(workspace, old) ? whereabouts(workspace, settings, old)
                                                        : (Str){0};
    if (now.len == 0)
        return now;
    return str_format(arena, "`%.*s`, which .adr-dir names, %s; %.*s", FMT(written),
                      workspace_has(workspace, old) ? "has no records" : "is gone", FMT(now));
}
