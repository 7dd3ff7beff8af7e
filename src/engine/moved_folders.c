#include "engine/moved_folders.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "engine/discovery.h"
#include "repo/folder.h"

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

static bool is_in_the_settings(const Project *project, Str folder) {
    EACH (const ListedName, known, project->settings->collections)
        if (path_within(folder, folder_in_root(project->workspace, known->name)))
            return true;
    return false;
}

/* Empty if nothing says. */
static Str whereabouts(const Project *project, Str old) {
    Workspace *workspace = project->workspace;
    Str moved = ask_git(workspace, old);
    if (moved.len)
        return str_format(workspace->arena, "git shows that its records moved to `%.*s`",
                          FMT(moved));
    if (workspace_has(workspace, old)) /* It may be waiting for its first record. */
        return (Str){0};
    StrList folders = {0};
    EACH (const Str, folder, workspace->catalog.collections)
        PUSH(workspace->arena, &folders, path_or_dot(*folder));
    FoundList finds = folders.count ? (FoundList){0} : discovery_everywhere(project);
    EACH (const Found, found, finds)
        if (!is_in_the_settings(project, found->folder))
            PUSH(workspace->arena, &folders, path_or_dot(found->folder));
    return folders.count ? str_format(workspace->arena, "there are records in `%.*s`",
                                      FMT(str_join(workspace->arena, folders, "`, `")))
                         : (Str){0};
}

void moved_folders_explain(const Project *project, Error *error) {
    EACH (const ListedName, folder, project->settings->collections) {
        Str old = folder_in_root(project->workspace, folder->name);
        if (error->code != ERROR_SETTINGS || str_has_any(old, "*?[") ||
            workspace_has(project->workspace, old))
            continue;
        Str now = whereabouts(project, old);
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

void moved_folders_notice(Session *session, const Project *project) {
    Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    Str text = files_peek(&workspace->files, arena, STR(".adr-dir"), FILE_MAX_BYTES);
    Str written = str_trim(line_rest(text, utf8_bom_length(text)));
    Str old = folder_in_root(workspace, written);
    Str now = written.len && is_emptied(workspace, old) ? whereabouts(project, old) : (Str){0};
    if (now.len)
        session_notice(session,
                       str_format(arena, "`%.*s`, which .adr-dir names, %s; %.*s", FMT(written),
                                  workspace_has(workspace, old) ? "has no records" : "is gone",
                                  FMT(now)));
}
