/* What the edits in this folder are planned with, for rules and commands alike. Planning changes
 * nothing: the caller makes the edits, and verifies them. */
#ifndef ADRFIX_EDIT_EDITOR_H
#define ADRFIX_EDIT_EDITOR_H

#include "forms/edit.h"
#include "snapshot/snapshot.h"

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    /* Set for a command, which does what was asked for today. NULL for a repair, which declines to
     * reword what people wrote, and dates nothing by the clock. */
    const Date *today;
} Editor;

/* The edits for one record, or why there are none. */
typedef struct {
    EditList edits;
    const char *obstacle;
    bool is_guess; /* no example shows these words in this place */
    Str words;     /* what they write, for a message */
} RecordChange;

static inline RecordChange change_of(Editor editor, Edit edit) {
    return (RecordChange){{arena_copy(editor.arena, &edit, sizeof edit), 1}};
}

/* An edit to some file. */
typedef struct {
    FileId file;
    Edit edit;
} Operation;

typedef VEC(Operation) OperationList;

#endif
