#include "engine/madr_lint.h"

#include "base/path.h"
#include "config/config_file.h"
#include "config/madr_lint_names.h"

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
