/* `adrfix init`. */
#include "base/path.h"
#include "commands/command.h"
#include "os/folder.h"

static bool holds_a_record(const Catalog *catalog, Str folder) {
    for (size_t i = 0; i < catalog->record_count; i++)
        if (path_within(catalog->identities.items[i].path, folder))
            return true;
    return false;
}

/* A folder under `collections` counts with all that is in it, so what the search left out must be
 * named: by its outermost folder that holds no record. */
static StrList list_exclusions(const Workspace *workspace) {
    StrList exclusions = {0};
    EACH (const Found, found, workspace->finds) {
        EACH (const Str, left, found->left_out) {
            if (exclusions.count && path_within(*left, LAST(exclusions)))
                continue;
            Str path = *left;
            while (path_folder(path).len > found->folder.len &&
                   !holds_a_record(&workspace->catalog, path_folder(path)))
                path = path_folder(path);
            PUSH(workspace->arena, &exclusions, path);
        }
    }
    return exclusions;
}

/* Where packages repeat one layout, a pattern for it takes in the next package too. Empty if there
 * is none, or it would match a folder that is no collection. */
static Str pattern_for(const Workspace *workspace, Str folder) {
    Arena *arena = workspace->arena;
    Str above = path_folder(folder);
    for (; path_folder(above).len && !str_has_any(folder, "*?[\\"); above = path_folder(above)) {
        Str pattern = CONCAT(arena, path_folder(above), STR("/*"), str_from(folder, above.len));
        StrList matches = wildcard_expand(arena, workspace->root, pattern);
        bool fits = matches.count > 1 && path_name(above).data[0] != '.';
        EACH (const Str, match, matches)
            fits = fits && catalog_is_collection(&workspace->catalog,
                                                 path_relative(arena, workspace->root, *match));
        if (fits)
            return pattern;
    }
    return (Str){0};
}

/* To list a folder makes its fixes safe, so beside the team's own records a doubtful one is only
 * named. */
static ListedNames list_collections(Session *session, const Workspace *workspace) {
    const Catalog *catalog = &workspace->catalog;
    bool has_own = false;
    for (size_t i = 0; i < catalog->record_count && !has_own; i++)
        has_own = !path_is_unproven(workspace, catalog->identities.items[i].path);
    Map covered = {.arena = workspace->arena};
    ListedNames names = {0};
    for (size_t i = 0; i < catalog->record_count; i++) {
        Str folder = *catalog_collection_around(catalog, catalog->identities.items[i].path);
        if (!map_add(&covered, folder))
            continue;
        if (has_own && path_is_unproven(workspace, catalog->identities.items[i].path)) {
            session_notice(session, str_format(workspace->arena,
                                               "left out `%.*s`; if its records are yours, add it "
                                               "to `collections`",
                                               FMT(path_or_dot(folder))));
            continue;
        }
        Str pattern = pattern_for(workspace, folder);
        if (!pattern.len || map_add(&covered, pattern))
            PUSH(workspace->arena, &names,
                 (ListedName){.name = pattern.len ? pattern : path_or_dot(folder)});
    }
    return names;
}

/* Puts them in the settings, and reads their records. */
static bool find_collections(Session *session, Project *project, Error *error) {
    Workspace *workspace = project->workspace;
    Settings *settings = project->settings;
    settings->collections = list_collections(session, workspace);
    if (settings->collections.count == 0 && workspace->other_markup.count)
        return workspace_check_found(workspace, error);
    if (settings->collections.count == 0)
        return error_set(error, ERROR_NO_RECORDS,
                         "found no records in %.*s; write " CONFIG_NAME
                         " with `collections: [FOLDER]`",
                         FMT(workspace->root));
    settings->exclude = list_exclusions(workspace);
    return project_find(project, error) && project_read(project, error);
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

static SuggestionList suggest_as_madr_lint(Arena *arena, const Project *project) {
    Convention convention = project->settings->convention;
    SuggestionList suggestions = {0};
    PUSH(arena, &suggestions,
         (Suggestion){"profile", str_of(PROFILES.items[convention.profile]),
                      str_is_set(project->request->profile)
                          ? STR("chosen with --profile")
                          : STR("the form that madr-lint checks")});
    if (convention.status_case != convention_of(convention.profile).status_case)
        PUSH(arena, &suggestions,
             (Suggestion){"status-case", str_of(STATUS_CASES.items[convention.status_case]),
                          STR("most statuses are written so")});
    EACH (const Suggestion, suggestion, project->madr_lint.settings)
        PUSH(arena, &suggestions, *suggestion);
    return suggestions;
}

/* Its baseline is no longer read once there are settings, so the two are written together. */
static void carry_baseline_over(CommandRun *command) {
    const Project *project = command->project;
    baseline_catch_up(&project->baseline, project->workspace);
    BaselineFile file = project->baseline.file;
    baseline_add_set_aside(project->workspace, command->session->roots.items->plan.as_is,
                           &file.entries);
    if (file.entries.count == project->baseline.file.entries.count)
        return;
    transaction_add(&command->transaction,
                    baseline_file_with(command->arena, file.content, file.entries));
    session_notice(command->session,
                   STR("the findings that " MADR_LINT_BASELINE " hides are now in " BASELINE_NAME));
}

bool init_command(CommandRun *command) {
    Session *session = command->session;
    Arena *arena = command->arena;
    Str path;
    session->request.may_find_nothing = true;
    if (!check_no_settings(session, &path) || !command_open(command))
        return false;
    Project *project = command->project;
    bool converts = project->settings->from_madr_lint;
    notices_about_madr_lint(session, project);
    if (converts
            ? !workspace_check_found(project->workspace, command->error) || !adrfix_plan(session)
            : !find_collections(session, project, command->error))
        return false;
    Snapshot look = project_look(project, arena, project->records);
    command->transaction = transaction_begin(arena, project, look);
    command->output.settings =
        converts ? suggest_as_madr_lint(arena, project) : profile_suggest(arena, &look);
    transaction_create(&command->transaction, STR(CONFIG_NAME),
                       suggestions_write(arena, command->output.settings));
    carry_baseline_over(command);
    command->output.changes = transaction_changes(&command->transaction);
    PUSH(arena, &command->output.results, str_format(arena, "Wrote %.*s:", FMT(path)));
    return true;
}
