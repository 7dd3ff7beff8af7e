/* adrfix renumber [FILE [NUMBER]] */
#include "commands/renumber.h"

#include "base/path.h"
#include "commands/verbs.h"
#include "engine/session.h"
#include "patch/recovery.h"

/* Longer ones read as dates. */
enum { LONGEST_NUMBER = 7 };

static Str operand(const Order *order, size_t index) {
    return index < order->operands.count ? order->operands.items[index] : (Str){0};
}

static bool prepare(adrfix *run, const Order *order) {
    Str file = operand(order, 0);
    Str number = operand(order, 1);
    if (str_is_set(number) &&
        (!number.len || number.len > LONGEST_NUMBER || str_skip(number, 0, is_digit) < number.len))
        return error_set(&run->error, ERROR_USAGE,
                         "`%.*s` is no number for a record; give up to %d digits, such as 12",
                         FMT(number), LONGEST_NUMBER);
    /* A FILE that is missing may be back once an interrupted write has been undone. */
    if (file.len && file_is_regular(path_join(&run->arena, run->request.where.directory, file)))
        adrfix_set(run, ADRFIX_PATH, str_c(&run->arena, file));
    return true;
}

/* Its last part may be a symbolic link, and stays. */
static Str from_root(const Workspace *workspace, Str written) {
    Arena *arena = workspace->arena;
    Str path = path_join(arena, workspace->directory, written);
    Str folder = path_folder(path);
    file_real_path(arena, path_folder(path), &folder, NULL);
    return path_or_dot(
        path_relative(arena, workspace->root, path_join(arena, folder, path_name(path))));
}

static void add_results(const Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    StrList *results = &renumbering->action->results;
    EACH (const Bearer, bearer, renumbering->bearers)
        if (bearer->move)
            PUSH(arena, results,
                 CONCAT(arena, STR("Renamed "), renumber_show(renumbering, bearer->path),
                        STR(" to "),
                        renumber_show(renumbering, renumber_path(renumbering, bearer->path))));
    EACH (const FileChange, change, renumbering->action->changes)
        if (change->kind == CHANGE_MODIFY)
            PUSH(arena, results,
                 CONCAT(arena, STR("Mended "), renumber_show(renumbering, change->path)));
}

static bool plan(adrfix *run, const Order *order, Action *action) {
    Arena *arena = &run->arena;
    Project *project = &run->parts.items[0].project;
    Renumbering renumbering = {arena,
                               project,
                               project->workspace,
                               action,
                               &run->error,
                               protection_make(arena, project->workspace),
                               .bearer_at.arena = arena,
                               .file_names.arena = arena,
                               .commit_files.arena = arena,
                               .unedited.arena = arena};
    if (recovery_is_pending(project->workspace->root))
        session_notice(run,
                       STR("an interrupted write is pending; `adrfix --write` will finish it"));
    Str file = operand(order, 0);
    if (!project_read(project, &run->error) ||
        !renumber_choose(&renumbering,
                         str_is_set(file) ? from_root(project->workspace, file) : file,
                         operand(order, 1)))
        return false;
    if (renumbering.moves.count == 0) {
        PUSH(arena, &action->results, STR("No two records share a number."));
        return true;
    }
    if (!renumber_find_files(&renumbering) || !renumber_edit(&renumbering))
        return false;
    renumber_search_outside(&renumbering);
    if (!renumber_baseline(&renumbering) || !renumber_verify(&renumbering))
        return false;
    add_results(&renumbering);
    return true;
}

const Verb verb_renumber = {prepare, plan};
