/* Edits that a command makes to the records, one step after another. Each step is verified as a
 * rule's fix is, and the next sees its result. */
#ifndef ADRFIX_ACTIONS_AMENDMENT_H
#define ADRFIX_ACTIONS_AMENDMENT_H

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
} Amendment;

/* Reads the records of the first root. Without settings, it takes those that suit them. */
bool amendment_start(Amendment *amendment, Session *session, Action *action);

static inline const Record *amendment_record(const Amendment *amendment, FileId file) {
    return amendment->records[file];
}
static inline Editor amendment_editor(const Amendment *amendment) {
    return (Editor){amendment->arena, &amendment->snapshot, &amendment->today};
}
/* It is only a buffer so far. */
static inline bool amendment_is_new(const Amendment *amendment, FileId file) {
    const FileStore *store = &amendment->project->workspace->files;
    return files_buffer(store, files_get(store, file)->path) != NULL;
}
static inline bool amendment_runs(const Amendment *amendment, const Rule *rule) {
    return amendment->project->rules.levels[rule_index(rule)] != LEVEL_OFF;
}
/* From the current directory. */
const char *amendment_show(const Amendment *amendment, FileId file);

/* The record that the user means by a number, an ID, a name or a path. */
bool amendment_find(const Amendment *amendment, Str name, FileId *file);

/* Makes the edits. Else it changes nothing, and says why. */
const char *amendment_apply(Amendment *amendment, FileId file, RecordChange change);
/* The same for one. */
const char *amendment_edit(Amendment *amendment, FileId file, Edit edit);
/* True if there is no obstacle; else the command fails with "cannot TASK in FILE". */
bool amendment_require(const Amendment *amendment, FileId file, const char *task,
                       const char *obstacle);

/* Holds the records that have changed or are new to the settings' demands and the rules, brings the
 * indexes up to date for them, and fills in the action's changes. A file that is only a buffer is
 * created. */
bool amendment_finish(Amendment *amendment);

#endif
