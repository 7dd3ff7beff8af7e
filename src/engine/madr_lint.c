#include "engine/madr_lint.h"

#include "base/path.h"
#include "config/config_file.h"
#include "config/madr_lint_names.h"
#include "status/status_case.h"

bool madr_lint_governs(const Workspace *workspace, Str config) {
    if (config.len)
        return str_is(path_name(config), MADR_LINT_CONFIG);
    return workspace_has(workspace, STR(MADR_LINT_CONFIG)) &&
           !workspace_has(workspace, STR(CONFIG_NAME));
}

static bool translate(Project *project, Str name, Error *error) {
    const Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    JsonFile config = {name};
    bool ok = workspace_read_config(workspace, name, &config.text, error) &&
              json_file_parse(&config, 0, error) &&
              madr_lint_translate(arena, &config, workspace_has(workspace, STR("docs/adr")),
                                  &project->madr_lint, error);
    json_decref(config.root);
    return ok;
}

bool madr_lint_read_settings(Project *project, const Profile *profile, Error *error) {
    Arena *arena = project->workspace->arena;
    Settings *settings = project->settings;
    Str name = project->request->config.len
                   ? project->request->config
                   : workspace_show(project->workspace, arena, STR(MADR_LINT_CONFIG));
    if (!translate(project, name, error) ||
        !config_parse(arena, name, suggestions_write(arena, project->madr_lint.settings), profile,
                      settings, error))
        return false;
    settings->from_madr_lint = true;
    EACH (ListedName, folder, settings->collections)
        folder->line = project->madr_lint.folder_line;
    EACH (ListedName, rule, settings->rules)
        rule->line = project->madr_lint.rules_line;
    return true;
}

/* The bodies count only while no frontmatter has a status, so a migration keeps the answer. */
void madr_lint_learn_case(Project *project) {
    const Record *const *records = project_legible_records(project, project->workspace->arena);
    CaseTally cases[2] = {0};
    for (size_t i = 0; i < project_count(project); i++) {
        const StatedStatus *status = record_stated_status(records[i]);
        if (!status || !status->text.value)
            continue;
        Place place = statement_is_key(status->statement) ? IN_FRONTMATTER : IN_BODY;
        case_tally_add(&cases[place], status->text, (Str){0});
    }
    Place counts = cases[IN_FRONTMATTER].all ? IN_FRONTMATTER : IN_BODY;
    project->settings->convention.status_case = case_tally_result(cases[counts]);
}

Str madr_lint_script(const Workspace *workspace) {
    static const char *const STEMS[] = {".madrlintrc", "madr-lint.config"};
    static const char *const ENDINGS[] = {"ts", "mts", "js", "mjs", "cjs"};
    EACH_IN (const char *const, stem, STEMS) {
        EACH_IN (const char *const, ending, ENDINGS) {
            Str name = str_format(workspace->arena, "%s.%s", *stem, *ending);
            if (workspace_has(workspace, name))
                return name;
        }
    }
    return (Str){0};
}
