/* Edits that a command makes to the records, one step after another. Each step is verified as a
 * rule's fix is, and the next sees its result. */
#ifndef ADRFIX_COMMANDS_TRANSACTION_H
#define ADRFIX_COMMANDS_TRANSACTION_H

#include "engine/action.h"
#include "engine/session.h"
#include "rules/check.h"

typedef struct {
    Session *session;
    const Project *project;
    Arena *arena;
    Action *action;
    Snapshot snapshot; /* these two are renewed by each step */
    Check check;
    const Record **records;
    SpliceList *splices;
    Date today;
} Transaction;

/* Reads the records of the first root. Without settings, it takes those that suit them. */
bool transaction_start(Transaction *transaction, Session *session, Action *action);

static inline const Record *transaction_record(const Transaction *transaction, FileId file) {
    return transaction->records[file];
}
static inline Editor transaction_editor(const Transaction *transaction) {
    return (Editor){transaction->arena, &transaction->snapshot, &transaction->today};
}
/* It is only a buffer so far. */
static inline bool transaction_is_new(const Transaction *transaction, FileId file) {
    const FileStore *store = &transaction->project->workspace->files;
    return files_buffer(store, files_get(store, file)->path) != NULL;
}
static inline bool transaction_runs(const Transaction *transaction, const Rule *rule) {
    return transaction->project->rules.levels[rule_index(rule)] != LEVEL_OFF;
}
/* From the current directory. */
const char *transaction_show(const Transaction *transaction, FileId file);

/* The record that the user means by a number, an ID, a name or a path. */
bool transaction_find(const Transaction *transaction, Str name, FileId *file);

/* Makes the edits. Else it changes nothing, and says why. */
const char *transaction_apply(Transaction *transaction, FileId file, RecordChange change);
/* The same for one. */
const char *transaction_edit(Transaction *transaction, FileId file, Edit edit);
/* True if there is no obstacle; else the command fails with "cannot TASK in FILE". */
bool transaction_require(const Transaction *transaction, FileId file, const char *task,
                         const char *obstacle);

/* Holds the records that have changed or are new to the settings' demands and the rules, brings the
 * indexes up to date for them, and fills in the action's changes. A file that is only a buffer is
 * created. */
bool transaction_finish(Transaction *transaction);

#endif
