#include "commands/command.h"

#include "discovery/discovery.h"
#include "os/clock.h"
#include "patch/writer.h"

static bool check_inside(const CommandRun *command) {
    const Workspace *workspace = command->project->workspace;
    EACH (const FileChange, change, command->output.changes)
        if (!workspace_may_write(workspace, change->path) ||
            !workspace_may_write(workspace, change_source(change)))
            return error_set(command->error, ERROR_FILE,
                             "%.*s would have to change, but lies outside the root, %.*s",
                             FMT(change_source(change)), FMT(workspace->root));
    return true;
}

bool command_perform(adrfix *run, CommandPlanner *planner, CommandInput input,
                     CommandOutput *output) {
    CommandRun command = {run, &run->arena, &run->error, input};
    /* To the others, --base only names the base branch. */
    run->request.changed &= planner == baseline_command;
    bool ok =
        planner(&command) && check_inside(&command) &&
        (input.is_dry_run || writer_apply(command.project->workspace->root, command.output.changes,
                                          (Progress){0}, &run->error));
    session_unlock(run);
    *output = command.output;
    run->result.written = ok && !input.is_dry_run;
    return ok || session_fail(run);
}

bool command_open(CommandRun *command) {
    Session *session = command->session;
    if (!session_find(session))
        return false;
    command->project = &session->roots.items[0].project;
    return command->input.is_dry_run || (session_lock(session) && session_find(session));
}

/* The last second of the year 9999. */
#define LATEST_EPOCH 253402300799U

/* In the local time zone; or from SOURCE_DATE_EPOCH, in UTC. */
static bool read_clock(CommandRun *command) {
    Arena *arena = command->arena;
    Str epoch = str_of(getenv("SOURCE_DATE_EPOCH"));
    if (!str_all(epoch, is_digit) || str_to_number(epoch) > LATEST_EPOCH)
        return error_set(command->error, ERROR_USAGE,
                         "SOURCE_DATE_EPOCH must be the seconds since 1970, not `%.*s`",
                         FMT(epoch));
    Str moment = epoch.len ? clock_moment(arena, str_to_number(epoch), ZONE_UTC)
                           : clock_moment(arena, clock_now() / NANOSECONDS_A_SECOND, ZONE_LOCAL);
    command->today = date_read(str_cut(&moment, ' '), ORDER_UNKNOWN);
    command->time = moment;
    return true;
}

bool command_read(CommandRun *command) {
    Project *project = command->project;
    notices_before_reading(command->session, project);
    if (!project_read(project, command->error))
        return false;
    command->plain = *project;
    command->plain.records = arena_copy(command->arena, project->records,
                                        project_file_count(project) * sizeof(Record *));
    if (project->settings->detected && project_count(project))
        project_adopt_style(project);
    command->transaction = transaction_begin(
        command->arena, project, project_snapshot(project, command->arena, project->records));
    return read_clock(command);
}

bool command_create(CommandRun *command, Buffer buffer, FileId *file) {
    Workspace *workspace = command->project->workspace;
    *command->project = command->plain;
    files_add_buffer(&workspace->files, command->arena, buffer);
    if (!discovery_run(workspace, command->project->settings, command->error) ||
        !command_read(command))
        return false;
    transaction_create(&command->transaction, buffer.path, buffer.text);
    for (*file = 0; *file < command_snapshot(command)->count; ++*file)
        if (str_equal(command_record(command, *file)->identity->path, buffer.path))
            return true;
    return error_set(command->error, ERROR_SETTINGS,
                     "%.*s would not count as a record; see `exclude` and `filename-pattern`, or "
                     "choose another title",
                     FMT(workspace_show(workspace, command->arena, buffer.path)));
}

const char *command_show(const CommandRun *command, FileId file) {
    return str_c(command->arena, workspace_show(command->project->workspace, command->arena,
                                                command_record(command, file)->identity->path));
}

bool command_require(const CommandRun *command, FileId file, const char *task,
                     const char *obstacle) {
    return !obstacle || error_set(command->error, ERROR_USAGE, "cannot %s in %s: %s", task,
                                  command_show(command, file), obstacle);
}

void command_foretell(const CommandRun *command, Str path, const Rule *rule, Str message) {
    Str shown = workspace_show(command->project->workspace, command->arena, path);
    session_notice(command->session, str_format(command->arena, "%.*s: %.*s [%s]", FMT(shown),
                                                FMT(message), rule->name));
}
