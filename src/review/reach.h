/* The files that a record reaches by what it says: the paths that it mentions, and the globs of its
 * `affects` or `applies-to` key. */
#ifndef ADRFIX_REVIEW_REACH_H
#define ADRFIX_REVIEW_REACH_H

#include "record/record.h"
#include "repo/workspace.h"

/* The repository's files and folders, as a record may name them. */
typedef struct {
    Workspace *workspace;
    Map by_path;
    Map by_name;
} Places;

Places places_read(Arena *arena, Workspace *workspace);

typedef struct {
    Str path;    /* or a glob; from the root */
    size_t line; /* in the record */
    Str key;     /* empty for a mention */
} Reached;

typedef VEC(Reached) ReachedList;

typedef struct {
    ReachedList paths; /* each once; a folder stands for all below it */
    ReachedList globs;
    StrList exceptions; /* globs that its key negates */
} Reach;

Reach reach_read(Arena *arena, const Places *places, const Record *record);
/* A glob that names a folder takes in all below it. */
bool glob_reaches(Str glob, Str path);

#endif
