/* What the parts of `adrfix renumber` share. They run in the order of the functions below. */
#ifndef ADRFIX_COMMANDS_RENUMBER_H
#define ADRFIX_COMMANDS_RENUMBER_H

#include "commands/command.h"
#include "mention/follow.h"
#include "repo/tree.h"

typedef struct {
    const Identity *record;
    uint64_t number;
} NewNumber;

typedef struct {
    Arena *arena;
    Project *project;
    Workspace *workspace;
    CommandRun *command;
    Error *error;
    TreeGaps gaps;
    VEC(NewNumber) numbers;
    Moves moves;
    Map unedited; /* the paths of files that may name a record, and are not ours to edit */
} Renumbering;

/* Fills in the numbers. `file` is a path from the root; it and `number` may be unset. */
bool renumber_choose(Renumbering *renumbering, Str file, Str number);
/* Fills in the moves: of those records, and of the files and folders that go with them. */
bool renumber_find_files(Renumbering *renumbering);
/* Has every file follow, in the transaction, and adds its leftovers. */
bool renumber_edit(Renumbering *renumbering);
/* Adds the leftovers of what is not among the root's files on disk. */
void renumber_search_outside(Renumbering *renumbering);
/* Adds the change of the baseline, if it needs one. */
bool renumber_baseline(Renumbering *renumbering);

typedef struct {
    Str path;
    const Record *record;
    const char *obstacle; /* why it is not edited; what it says is then left to a person */
    bool has_own_ids;     /* only a name or a path in it can mean one of our records */
} Searched;

/* Plans what becomes of one file on disk. */
bool renumber_entry(Renumbering *renumbering, Searched file);
/* The splices that a text needs. It adds the leftovers. */
SpliceList renumber_search(Renumbering *renumbering, Arena *scratch, Searched file, Str text);

/* Lists a place for a person. `line` is 0 for a whole file. */
void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem);

static inline Str renumber_path(const Renumbering *renumbering, Str path) {
    return moves_path(&renumbering->moves, renumbering->arena, path);
}

static inline Str renumber_show(const Renumbering *renumbering, Str path) {
    return workspace_show(renumbering->workspace, renumbering->arena, path);
}

#endif
