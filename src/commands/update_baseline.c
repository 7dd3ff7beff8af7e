/* --update-baseline */
#include "base/path.h"
#include "base/utf8.h"
#include "commands/command.h"

static bool is_asked_for(const Project *project, Str path) {
    const Workspace *workspace = project->workspace;
    return workspace_names(workspace, path) &&
           (!workspace->narrowing || str_list_has(workspace->narrowing->changed, path) ||
            str_list_has(workspace->narrowing->deleted, path));
}

/* Whether this run would have found the entry's finding, if that were still there. */
static bool was_looked_at(const Project *project, const Map *records, const Signature *entry) {
    size_t rule = 0;
    while (rule < RULE_COUNT && !str_is(entry->rule, RULES[rule]->name))
        rule++;
    if (rule == RULE_COUNT || project->rules.levels[rule] == LEVEL_OFF)
        return false;
    const File *record = map_get(records, entry->file);
    if (record)
        return record->selected;
    /* Any other file is gone, a page, a plain file, or a record of a collection that was not
     * checked. */
    return is_asked_for(project, entry->file) &&
           (!workspace_has(project->workspace, entry->file) ||
            ((RULES[rule]->check_file ||
              (RULES[rule] == &rule_broken_link && !name_is_markdown(entry->file))) &&
             project_count(project)) ||
            (RULES[rule]->follows_links && name_of_path(entry->file).kind == NAME_PLAIN));
}

static SignatureList updated_entries(const RootPlan *root_plan) {
    const Project *project = &root_plan->project;
    Workspace *workspace = project->workspace;
    Map records = {.arena = workspace->arena};
    for (FileId file = 0; file < project_count(project); file++) {
        File *record = &workspace->files.files.items[file];
        *map_slot(&records, utf8_repair(workspace->arena, record->path)) = record;
    }
    SignatureList entries = {0};
    baseline_catch_up(&project->baseline, workspace);
    EACH (const Signature, entry, project->baseline.file.entries)
        if (!was_looked_at(project, &records, entry))
            PUSH(workspace->arena, &entries, *entry);
    baseline_add_set_aside(project->workspace, root_plan->plan.as_is, &entries);
    return entries;
}

bool baseline_command(CommandRun *command) {
    Session *run = command->session;
    run->request.updates_baseline = true;
    if (!command_open(command) || !adrfix_plan(run))
        return false;
    Arena *arena = &run->arena;
    command->transaction = transaction_begin(arena, command->project, (Snapshot){0});
    Str first_root = run->roots.items[0].project.workspace->root;
    EACH (const RootPlan, root_plan, run->roots) {
        const Workspace *workspace = root_plan->project.workspace;
        FileContent old = root_plan->project.baseline.file.content;
        if (run->request.no_baseline &&
            !baseline_file_load(workspace, STR(BASELINE_NAME), &old, &run->error))
            return false;
        SignatureList entries = updated_entries(root_plan);
        FileChange change = baseline_file_with(arena, old, entries);
        change.path =
            path_relative(arena, first_root, path_join(arena, workspace->root, change.path));
        transaction_add(&command->transaction, change);
        bool changes = change.splices.count > 0;
        PUSH(arena, &command->output.results,
             str_format(arena, "%s %s %s %zu finding%s.", changes ? "Wrote" : "Kept",
                        str_c(arena, workspace_show(workspace, arena, STR(BASELINE_NAME))),
                        changes ? "with" : "and its", entries.count,
                        entries.count == 1 ? "" : "s"));
    }
    command->output.changes = transaction_changes(&command->transaction);
    return true;
}
