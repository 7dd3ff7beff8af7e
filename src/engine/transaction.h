/* The one way to change files. A transaction edits, creates and renames them in memory, and
 * verifies the result; the plan, the commands and the editor differ only in what they do about a
 * flaw. It writes nothing: its changes go to the diff, the writer or an editor. */
#ifndef ADRFIX_ENGINE_TRANSACTION_H
#define ADRFIX_ENGINE_TRANSACTION_H

#include "engine/project.h"
#include "engine/result.h"
#include "patch/change.h"
#include "rules/check.h"

typedef enum {
    FLAW_MISREAD,   /* the file would not read as meant */
    FLAW_LOST,      /* after the renames, a reference would no longer name its record, */
    FLAW_INVENTED,  /* or would come to name one */
    FLAW_DEMAND,    /* the settings reject the result; see edit/demands.h */
    FLAW_LONE_KEY,  /* only `paired-keys` does */
    FLAW_PROTECTED, /* the file is not ours to edit */
} FlawKind;

typedef struct {
    FlawKind kind;
    FileId file;     /* NOT_FOUND if the project has not read it */
    Str path;        /* the real one, from the root, before any rename; unset for a step */
    Str reason;      /* a clause, in which "it" is the file */
    Refusal refusal; /* of a step: what a plan should refuse that file */
} Flaw;

typedef VEC(Flaw) FlawList;

typedef struct {
    const Project *project;
    Arena *arena;
    Snapshot snapshot;       /* after the last step */
    const Record **records;  /* these two by FileId: how each file reads now, */
    SpliceList *splices;     /* and what the steps did to it as it is on disk */
    VEC(FileChange *) files; /* those that are created, or follow the renames */
    Map file_at;             /* the same, by their old paths */
    Map renames;             /* from an old path to the new one, a Str */
} Transaction;

/* `start` is of the project's records. */
Transaction transaction_begin(Arena *arena, const Project *project, Snapshot start);
/* A copy to try further steps in. */
Transaction transaction_fork(Arena *arena, Transaction copy);

/* A step is made whole, or not at all. Each edited file must read back as its edits meant, with its
 * suppressions' reach; a first frontmatter block must break no tool; and no relation may be lost,
 * fall back into the body, or be invented. Tables are kept aligned. */

typedef enum {
    RELATIONS_STAY,
    RELATIONS_MAY_GROW,
    RELATIONS_MAY_SHRINK,
    RELATIONS_FOLLOW_STATUS, /* a new one may state some, and makes history of the old one's */
} RelationChange;

/* A step in one file. Says why it cannot be made; else NULL. */
const char *transaction_edit(Transaction *transaction, FileId file, RecordChange change,
                             RelationChange relations);
/* A step of fixes, all of one stage. The flaws and the new snapshot are in `arena`. */
FlawList transaction_fix(Transaction *transaction, Arena *arena, DiagnosticList fixes);

/* Any change to a file that no step edits and no rename moves. */
void transaction_add(Transaction *transaction, FileChange change);
/* If the project has read that text as a buffer, steps can edit it. */
void transaction_create(Transaction *transaction, Str path, Str text);
bool transaction_creates(const Transaction *transaction, FileId file);

/* Of a file or a folder. Each file that is to be moved must then follow. */
void transaction_rename(Transaction *transaction, Str from, Str to);
/* Any file follows the renames: it moves with them, and takes the splices, which make its whole
 * text on disk say what it did under the new names. */
void transaction_follow(Transaction *transaction, Str path, FileContent old, SpliceList splices);

/* What shows only in the whole: see the kinds of flaw. A file that followed the renames must read
 * as it did. */
FlawList transaction_verify(const Transaction *transaction);
/* The part of that which fixes need, since the check has settled which files they may edit. It
 * comes last because a key's other side is written by a later step, or by none. */
FlawList transaction_verify_demands(const Transaction *transaction);
/* Takes back the edits to the flawed file. It is still renamed. */
void transaction_leave(Transaction *transaction, const Flaw *flaw);

/* With real paths from the root. */
FileChangeList transaction_changes(const Transaction *transaction);
/* Of a file that the project has read, for its steps alone; with none, it is relied on. */
FileChange transaction_change(const Transaction *transaction, FileId file);

static inline Patch project_patch(const Project *project, FileId file, SpliceList splices) {
    const File *stored = project_file(project, file);
    return (Patch){workspace_show(project->workspace, project->workspace->arena, stored->real_path),
                   stored->content.text, splices, file};
}
/* What one fix alone does to the files as they are; nothing if one would not read back. This leaves
 * out the checks that take time for each of the project's records. */
PatchList patches_of_fix(const Project *project, const Diagnostic *fix);

#endif
