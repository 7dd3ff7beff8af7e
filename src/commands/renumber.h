/* What the parts of `adrfix renumber` share. They run in the order of the functions below. */
#ifndef ADRFIX_COMMANDS_RENUMBER_H
#define ADRFIX_COMMANDS_RENUMBER_H

#include "commands/command.h"
#include "mention/id_spellings.h"
#include "repo/protection.h"
#include "repo/tree.h"

typedef struct {
    const Identity *record;
    uint64_t number; /* its new one */
} Move;

/* A file or folder, anywhere in the root, whose name holds a number that some record gives up. */
typedef struct {
    Str path;
    Identity identity; /* as its name reads */
    Span numeral;      /* in its name: the digits, and any letter after them */
    const Move *move;  /* NULL if it keeps its name */
    bool is_folder;
    bool is_record; /* or a record's own folder: an ID may mean it */
} Bearer;

typedef struct {
    Arena *arena;
    Project *project;
    Workspace *workspace;
    CommandRun *command;
    Error *error;
    Protection protection;
    IdSpellings spellings;
    TreeGaps gaps;
    VEC(Move) moves;
    VEC(Bearer) bearers;
    Map bearer_at;    /* by path */
    Map file_names;   /* of all files in the root, with and without their extensions */
    Map commit_files; /* from a commit to its StrList */
    Map unedited;     /* the paths of files that may name a record, and are not ours to edit */
} Renumbering;

/* Fills in the moves. `file` is a path from the root; it and `number` may be unset. */
bool renumber_choose(Renumbering *renumbering, Str file, Str number);
/* Fills in the bearers, and says which of them go with a record. */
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

/* Where the file or folder is afterwards. */
Str renumber_path(const Renumbering *renumbering, Str path);
/* The move's number, in the place of digits that were `written` so. */
Str renumber_digits(Arena *arena, const Move *move, Str written);
/* The bearer that stands for the document: itself, or the folder whose front page it is. */
const Bearer *renumber_bearer_of(const Renumbering *renumbering, Str path);
/* Lists a place for a person. `line` is 0 for a whole file. */
void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem);

static inline Str renumber_show(const Renumbering *renumbering, Str path) {
    return workspace_show(renumbering->workspace, renumbering->arena, path);
}

#endif
