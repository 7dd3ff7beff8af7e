/* What a command works with. It opens the root, reads the records, makes its edits one step after
 * another in a transaction, and finishes. */
#ifndef ADRFIX_COMMANDS_COMMAND_H
#define ADRFIX_COMMANDS_COMMAND_H

#include "commands/commands.h"
#include "engine/session.h"
#include "snapshot/lookup.h"

struct CommandRun {
    Session *session;
    Arena *arena; /* these two are the session's */
    Error *error;
    CommandInput input;
    CommandOutput output;
    Project *project; /* of the first root */
    Project plain;    /* the same, before it took the settings that suit it */
    Transaction transaction;
    Date today;
    Str time; /* hhmmss */
};

/* Lists the records, and keeps other writers out. The request cannot change after this. */
bool command_open(CommandRun *command);
/* Reads them, and begins the transaction. Without settings, it takes those that suit them. */
bool command_read(CommandRun *command);
/* Creates a record. It begins the transaction anew, and the others' IDs may change. */
bool command_create(CommandRun *command, Buffer buffer, FileId *file);
/* Holds the edited records to the settings' demands and the rules, brings the indexes up to date
 * for them, and fills in the output's changes. This is in finish.c. */
bool command_finish(CommandRun *command);
/* The part of that which adds a new record's entry, or restates another's status. What it cannot do
 * becomes a notice. */
void command_update_indexes(CommandRun *command, FileId record, bool is_new);

/* These two are as the last step left them. */
static inline const Snapshot *command_snapshot(const CommandRun *command) {
    return &command->transaction.snapshot;
}
static inline const Record *command_record(const CommandRun *command, FileId file) {
    return command->transaction.records[file];
}
static inline Editor command_editor(const CommandRun *command) {
    return (Editor){command->arena, command_snapshot(command), &command->today};
}
static inline bool command_runs(const CommandRun *command, const Rule *rule) {
    return command->project->rules.levels[rule_index(rule)] != LEVEL_OFF;
}
/* A step that leaves the relations as they are. Says why it cannot be made; else NULL. */
static inline const char *command_edit(CommandRun *command, FileId file, RecordChange change) {
    return transaction_edit(&command->transaction, file, change, RELATIONS_STAY);
}

static inline size_t command_distance(const CommandRun *command, const Identity *record) {
    return lookup_distance(command->arena, command->project->workspace, record);
}
static inline bool command_find(const CommandRun *command, Str name, FileId *file) {
    return lookup_record(command->arena, command_snapshot(command), name, file, command->error);
}
/* From the current directory. */
const char *command_show(const CommandRun *command, FileId file);
/* True if there is no obstacle; else the command fails with "cannot TASK in FILE". */
bool command_require(const CommandRun *command, FileId file, const char *task,
                     const char *obstacle);
/* A notice of what a rule will find in the file at `path`, from the root. */
void command_foretell(const CommandRun *command, Str path, const Rule *rule, Str message);

/* These two are in status.c. The first says why it cannot, or returns NULL. */
const char *command_set_status(CommandRun *command, FileId file, StatusText wanted);
/* Writes the newer record's side of a supersession. */
bool command_name_predecessor(CommandRun *command, FileId older, FileId newer);

#endif
