/* One root, kept in memory while an editor changes some of its files.
 *
 * Its findings are those of a run with the open files as PATHs and buffers. An edit costs the
 * reading of one text and one check; whatever could change more than that record reads the root
 * again. All paths here are absolute, with a real folder. */
#ifndef ADRFIX_ENGINE_LIVE_H
#define ADRFIX_ENGINE_LIVE_H

#include "engine/result.h"
#include "snapshot/snapshot.h"

/* One check's results. */
typedef struct {
    Arena arena;
    const Snapshot *snapshot; /* NULL if the root could not be read */
    /* By file and place. While an open record cannot be read, what that alone brings about in other
     * files is withheld. */
    DiagnosticList findings;
    Map shown; /* these two hold fingerprints */
    Map withheld;
} LiveCheck;

typedef struct Loaded Loaded;

typedef struct {
    Arena arena;
    Str root;
    const adrfix *options;
    adrfix *run; /* that it was loaded by, and that has any error; NULL before the first update */
    Loaded *loaded;
    LiveCheck checked;
    bool is_stale;
    bool doubts_links;
} Live;

typedef struct {
    Str path;
    Str text;
    uint64_t serial; /* another one for each new text */
} OpenFile;

typedef VEC(OpenFile) OpenFiles;

typedef struct {
    Str from;
    Str to;
} Relocation;

typedef VEC(Relocation) Relocations;

/* `options` is a run that lends its options, and outlives this. */
Live *live_new(const adrfix *options, Str root);
void live_free(Live *live);

/* Takes all its open files, each path once, and checks again unless nothing has
 * changed. Returns whether it did; the last check's results are then gone. */
bool live_update(Live *live, OpenFiles files);
/* Has the next update read the root again, if a file that it rests on has changed, and in any case
 * follow the open files' links again, which may lead to any kind of file. */
void live_look_at_disk(Live *live);

/* A new run with the options and the open files' texts, which are not copied. */
adrfix *live_start_run(const Live *live, StrList paths);

/* Of an open file; NOT_FOUND if no rule could have anything to say of it. */
FileId live_file(const Live *live, Str path);
/* As it is open, if it is. */
Str live_path(const Live *live, Arena *arena, FileId file);

/* These three, in live_edits.c, give patches with paths as live_path does. */

/* Empty if the finding has no fix that can be made. */
PatchList live_fix(const Live *live, Arena *arena, const Diagnostic *finding);
/* What `adrfix --write PATH` would do, were the open files saved. */
bool live_fix_all(const Live *live, Arena *arena, Str path, PatchList *patches, Error *error);
/* Keeps the records' links, and those to them, through moves that have yet to be made. What it
 * cannot keep goes to `warnings`. */
bool live_relink(const Live *live, Arena *arena, Relocations moves, PatchList *patches,
                 StrList *warnings, Error *error);

#endif
