/* Which decisions bear on a code change. It matches text, and cannot tell whether code complies. */
#ifndef ADRFIX_REVIEW_REVIEW_H
#define ADRFIX_REVIEW_REVIEW_H

#include "git/git.h"
#include "repo/workspace.h"
#include "snapshot/snapshot.h"

/* An added line names an option that a linked, accepted record passed over. */
typedef struct {
    Str path;
    size_t line;
    const Record *record;
    Str option;
} Violation;

/* A changed file cites a superseded, deprecated or missing record. */
typedef struct {
    Str path;
    size_t line;
    Str cited;
    const char *status;
    const Record *record; /* NULL if it is missing */
    const Record *latest; /* at the end of its supersession chain; NULL if it has no successor */
} StaleCitation;

typedef struct {
    const Record *record;
    size_t line; /* where the file cites it; 0 if instead the record mentions `mention` */
    Str mention;
} Binding;

typedef VEC(Binding) BindingList;

/* A file or folder, and the records that mention it. All files below it share this. */
typedef struct {
    Str path;
    const RecordList *records;
} MentionedPath;

typedef struct {
    const GitChange *change;
    BindingList cited;
    VEC(MentionedPath) mentioned; /* the nearest first; a record may be in several, and be cited */
} ReviewedFile;

typedef struct {
    VEC(Violation) violations;
    VEC(StaleCitation) stale;
    VEC(ReviewedFile) files;
} Review;

bool review_covers(const ReviewedFile *file);
/* Each record that covers the file, once. */
BindingList review_bindings(Arena *arena, const ReviewedFile *file);

/* `changes` must have their added lines. */
bool review_run(Arena *arena, const Snapshot *snapshot, const Workspace *workspace,
                const GitChanges *changes, Review *review, Error *error);

#endif
