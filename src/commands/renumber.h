/* What the three parts of `adrfix renumber` share. */
#ifndef ADRFIX_COMMANDS_RENUMBER_H
#define ADRFIX_COMMANDS_RENUMBER_H

#include "commands/command.h"
#include "git/git.h"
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
    Git git;
    StrList tips; /* of the base branch */
    FileTree gaps;
    VEC(NewNumber) numbers;
    Moves moves;
    Map unedited; /* the paths of files that may name a record, and are not ours to edit */
} Renumbering;

/* Fills in the moves: of those records, and of the files and folders that go with them. */
bool renumber_find_files(Renumbering *renumbering);
/* Has every text follow, in the transaction, and lists what is left over. */
bool renumber_edit(Renumbering *renumbering);

/* Lists a place for a person. `line` is 0 for a whole file. */
void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem);

static inline Str renumber_path(const Renumbering *renumbering, Str path) {
    return moves_path(&renumbering->moves, renumbering->arena, path);
}

static inline const char *renumber_show(const Renumbering *renumbering, Str path) {
    return str_c(renumbering->arena,
                 workspace_show(renumbering->workspace, renumbering->arena, path));
}

#endif
