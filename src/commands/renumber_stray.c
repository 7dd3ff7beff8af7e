/* A file that its new name makes a record gets its entries in the indexes, as a new one does. */
#include "base/path.h"
#include "commands/renumber.h"

static const FileChange *change_to(FileChangeList changes, Str path) {
    EACH (const FileChange, change, changes)
        if (str_equal(change_source(change), path))
            return change;
    return NULL;
}

/* The entries are planned in a second transaction, in which it is created under that name. */
bool renumber_enter_stray(Renumbering *renumbering, Str path) {
    Arena *arena = renumbering->arena;
    CommandRun *command = renumbering->command;
    Workspace *workspace = renumbering->workspace;
    const FileChange *own = change_to(command->output.changes, path);
    if (!own || !(name_lacks_extension(path_name(path)) || renumbering->moves.takes_ids))
        return true;
    Buffer record = {own->path, STR("")};
    if (!file_read_again(arena, workspace->root, path, own->old, &record.text, command->error))
        return false;
    record.text = splices_apply(arena, record.text, own->splices);
    /* The operand has narrowed the search for pages, and is no record's path. */
    workspace->named.count = 0;
    workspace_add_named(workspace, (NamedPath){workspace->root, true});
    workspace->names = NULL;
    workspace->empty_paths.count = 0;
    command->plain = *command->project;
    FileId file = 0;
    if (!command_create(command, record, &file))
        return false;
    command_update_indexes(command, file, true);
    FileChangeList entries = transaction_changes(&command->transaction);
    Protection protection = protection_make(arena, workspace);
    /* A page that follows the rename has its entry already. */
    EACH (const FileChange, change, entries) {
        if (change->kind != CHANGE_MODIFY || change_to(command->output.changes, change->path))
            continue;
        const char *ban = protection_reason(&protection, change->path, change->old.text);
        if (ban)
            renumber_leave(renumbering, change->path, 0,
                           str_format(arena, "it is out of date now, but it %s", ban));
        else
            PUSH(arena, &command->output.changes, *change);
    }
    return true;
}
