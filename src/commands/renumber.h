/* What `adrfix renumber` and `adrfix rename` share: records get new names, and all else follows. */
#ifndef ADRFIX_COMMANDS_RENUMBER_H
#define ADRFIX_COMMANDS_RENUMBER_H

#include "commands/command.h"
#include "commands/next_number.h"
#include "git/git.h"
#include "mention/fragment.h"
#include "mention/reword.h"
#include "repo/tree.h"

typedef struct {
    const Identity *record;
    uint64_t number;
    Str name; /* of its file or its own folder; empty if only the digits change */
} NewNumber;

typedef struct {
    Arena *arena;
    Project *project;
    Workspace *workspace;
    CommandRun *command;
    Error *error;
    Git git;
    StrList tips; /* of the base branch */
    Map arrivals; /* git_arrivals, by tip and folder */
    FileTree gaps;
    NumberSource free_numbers;
    VEC(NewNumber) numbers;
    Map changes;                   /* from a record's path to its NewNumber */
    const uint64_t *numbers_after; /* of all records, by their places in the catalog */
    Map holders;                   /* see find_holders */
    Moves moves;
    Rewording rewording; /* its record is NULL unless that gets a title, or its first number */
    Map rivals;          /* see text_add_rivals */
    Str stray;           /* the operand, if only this command takes it for a record */
    Map unedited;        /* the paths of files that may name a record, and are not ours to edit */
    Destinations destinations;
    Map edited_outlines; /* of those, by their paths */
} Renumbering;

/* Opens the root and reads the records. The first operand counts as one even if it is a stray. */
bool renumber_begin(CommandRun *command, Renumbering *renumbering);
/* Once the numbers are filled in: plans all changes, verifies them, and fills in the output. */
bool renumber_finish(Renumbering *renumbering);

/* Fills in the moves: of those records, and of the files and folders that go with them. */
bool renumber_find_files(Renumbering *renumbering);
/* Has every text follow, in the transaction, and lists what is left over. */
bool renumber_edit(Renumbering *renumbering);

/* What one text needs, but for its fragments and the order of its entries. */
Following renumber_follow(Renumbering *renumbering, TextFile *file, const char *obstacle);
/* A new title changes headings, in any file. This adds what keeps each fragment with its own. */
void renumber_follow_fragments(Renumbering *renumbering, TextFile *file, const char *obstacle,
                               Following *following);

/* Once the rest is planned; `path` is the old one of the file that was taken for a record. */
bool renumber_enter_stray(Renumbering *renumbering, Str path);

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
