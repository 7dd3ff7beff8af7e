/* What is to become of one file, and its diff. */
#ifndef ADRFIX_PATCH_CHANGE_H
#define ADRFIX_PATCH_CHANGE_H

#include "base/splice.h"
#include "os/file.h"

enum { DIFF_CONTEXT_LINES = 3 };

typedef enum {
    CHANGE_MODIFY,
    CHANGE_CREATE, /* the splices apply to an empty text */
    CHANGE_RENAME, /* with or without splices */
    CHANGE_RELY,   /* the other changes rest on this file: it is checked, and has no splices */
} ChangeKind;

/* Paths are from the root, folded, and lead through no symbolic link. They may start with `../`. */
typedef struct {
    Str path;        /* where the file is afterwards */
    FileContent old; /* the text may stop DIFF_CONTEXT_LINES past the last splice */
    SpliceList splices;
    ChangeKind kind;
    Str old_path; /* only of a rename */
} FileChange;

typedef VEC(FileChange) FileChangeList;

static inline FileChange change_create(Arena *arena, Str path, Str text) {
    FileChange change = {.kind = CHANGE_CREATE, .path = path};
    PUSH(arena, &change.splices, (Splice){.text = text});
    return change;
}

/* Whether `path` is one that must not exist yet. */
static inline bool change_makes_file(const FileChange *change) {
    return change->kind == CHANGE_CREATE || change->kind == CHANGE_RENAME;
}

/* Where the file is beforehand. */
static inline Str change_source(const FileChange *change) {
    return change->kind == CHANGE_RENAME ? change->old_path : change->path;
}

/* A unified diff that `git apply` and `patch -p1` accept; empty if nothing changes. A new or
 * renamed file gets git's header. */
Str diff_render(Arena *arena, const FileChange *change);
/* Modifications come first, as they must wherever diffs are joined: both programs take the lines
 * after a header with no hunks for a part of it. */
Str diff_render_all(Arena *arena, FileChangeList changes);

#endif
