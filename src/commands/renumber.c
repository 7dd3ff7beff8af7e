/* adrfix renumber [FILE [NUMBER]] */
#include "commands/renumber.h"

#include "base/path.h"
#include "patch/recovery.h"

/* Longer ones read as dates. */
enum { LONGEST_NUMBER = 7 };

static Str operand(const CommandRun *command, size_t index) {
    return index < command->input.operands.count ? command->input.operands.items[index] : (Str){0};
}

static bool check_operands(const CommandRun *command) {
    Session *run = command->session;
    Str file = operand(command, 0);
    Str number = operand(command, 1);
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
    StrList *results = &renumbering->command->output.results;
    EACH (Named *const, named, renumbering->moves.names->all)
        if (map_get(&renumbering->moves.to, (*named)->path))
            PUSH(arena, results,
                 CONCAT(arena, STR("Renamed "), renumber_show(renumbering, (*named)->path),
                        STR(" to "),
                        renumber_show(renumbering, renumber_path(renumbering, (*named)->path))));
    EACH (const FileChange, change, renumbering->command->output.changes)
        if (change->kind == CHANGE_MODIFY)
            PUSH(arena, results,
                 CONCAT(arena, STR("Mended "), renumber_show(renumbering, change->path)));
}

/* What a file that is not ours to edit says has been listed for a person. */
static bool verify(const Renumbering *renumbering) {
    static const char *const ADVICE[] = {
        [FLAW_LOST] = "; write that record's file name there first",
        [FLAW_INVENTED] = "; correct it first, or give another NUMBER",
        [FLAW_PROTECTED] = ""};
    CommandRun *command = renumbering->command;
    FlawList flaws = transaction_verify(&command->transaction);
    EACH (const Flaw, flaw, flaws)
        if (flaw->file == NOT_FOUND ||
            !map_get(&renumbering->unedited, command_record(command, flaw->file)->identity->path))
            return error_set(command->error, ERROR_USAGE,
                             "in %.*s, %.*s, so nothing was changed%.*s",
                             FMT(renumber_show(renumbering, flaw->path)), FMT(flaw->reason),
                             FMT(str_of(ADVICE[flaw->kind])));
    command->output.changes = transaction_changes(&command->transaction);
    return true;
}

bool renumber_command(CommandRun *command) {
    if (!check_operands(command) || !command_open(command))
        return false;
    Session *run = command->session;
    Arena *arena = command->arena;
    Project *project = command->project;
    Renumbering renumbering = {arena,   project,     project->workspace,
                               command, &run->error, .unedited.arena = arena};
    if (recovery_is_pending(project->workspace->root))
        session_notice(run,
                       STR("an interrupted write is pending; `adrfix --write` will finish it"));
    Str file = operand(command, 0);
    if (!project_read(project, &run->error) ||
        !renumber_choose(&renumbering,
                         str_is_set(file) ? from_root(project->workspace, file) : file,
                         operand(command, 1)))
        return false;
    if (renumbering.numbers.count == 0) {
        PUSH(arena, &command->output.results, STR("No two records share a number."));
        return true;
    }
    command->transaction =
        transaction_begin(arena, project, project_snapshot(project, arena, project->records));
    if (!renumber_find_files(&renumbering) || !renumber_edit(&renumbering))
        return false;
    renumber_search_outside(&renumbering);
    if (!verify(&renumbering) || !renumber_baseline(&renumbering))
        return false;
    add_results(&renumbering);
    return true;
}
