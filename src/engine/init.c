/* `adrfix init`. */
#include "base/path.h"
#include "engine/house.h"
#include "engine/session.h"
#include "patch/disk.h"
#include "workspace/collections.h"

static bool use_collections(Project *project, StrList folders, Error *error) {
    project->settings->collections = (MentionList){0};
    EACH (const Str, folder, folders)
        PUSH(project->workspace->arena, &project->settings->collections,
             (Mention){.name = path_or_dot(*folder)});
    return project_find(project, error) && project_read(project, error);
}

/* Numbered files alone could be a book's chapters. Records have a status, and some are in force. */
static bool holds_records(const Project *project, size_t collection, bool by_name) {
    size_t records = 0;
    size_t with_status = 0;
    bool any_in_force = false;
    for (size_t i = 0; i < project_count(project); i++) {
        const Record *record = project->records[i];
        if (record->identity->collection != collection)
            continue;
        records++;
        with_status += record_status(record) != STATUS_NONE;
        any_in_force |= status_is_in_force(record_status(record));
    }
    return by_name ? records > 0 : 2 * with_status > records && any_in_force;
}

static bool overlaps_any(Str folder, StrList others) {
    EACH (const Str, other, others)
        if (path_within(folder, *other) || path_within(*other, folder))
            return true;
    return false;
}

static bool find_collections(Project *project, Error *error) {
    const Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    StrList by_name = {0};
    StrList by_numbers = {0};
    collections_anywhere(arena, workspace->root, &by_name, &by_numbers);
    StrList all = by_name;
    FREEZE(arena, &all);
    EACH (const Str, folder, by_numbers)
        if (!overlaps_any(*folder, all))
            PUSH(arena, &all, *folder);
    if (all.count && !use_collections(project, all, error))
        return false;

    StrList chosen = {0};
    for (size_t i = 0; i < workspace->catalog.collections.count; i++) {
        Str folder = workspace->catalog.collections.items[i];
        if (holds_records(project, i,
                          str_list_has(by_name, path_join(arena, workspace->root, folder))))
            PUSH(arena, &chosen, folder);
    }
    if (chosen.count == 0)
        return error_set(error, ERROR_NO_RECORDS,
                         "found no records in %.*s; write " CONFIG_NAME
                         " with `collections: [FOLDER]`",
                         FMT(workspace->root));
    return use_collections(project, chosen, error);
}

/* Before the settings are read, since a broken file should be reported as being in the way. */
static bool check_no_settings(Session *session, Str *path) {
    WorkspaceList workspaces;
    if (!roots_open(&session->arena, session->request.where, &workspaces, &session->error))
        return false;
    *path = workspace_show(workspaces.items, &session->arena, STR(CONFIG_NAME));
    return !workspace_has(workspaces.items, STR(CONFIG_NAME)) ||
           error_set(&session->error, ERROR_USAGE,
                     "%.*s exists already; edit it, or delete it and run `adrfix init` again",
                     FMT(*path));
}

bool run_init(adrfix *run, SuggestionList *written, Str *path) {
    if (!check_no_settings(run, path) || !session_open(run) ||
        !find_collections(&run->parts.items[0].project, &run->error))
        return session_fail(run);
    const Project *project = &run->parts.items[0].project;
    *written = house_choose(project, readers_of(project->workspace));
    return disk_create(path_join(&run->arena, project->workspace->root, STR(CONFIG_NAME)),
                       suggestions_write(&run->arena, *written), &run->error) ||
           session_fail(run);
}
