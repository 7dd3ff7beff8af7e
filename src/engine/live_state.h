/* The inside of a Live, for the files that make it up. */
#ifndef ADRFIX_ENGINE_LIVE_STATE_H
#define ADRFIX_ENGINE_LIVE_STATE_H

#include "engine/live.h"
#include "engine/session.h"

/* Stamps tell whether the disk still holds what a project was read from. */
typedef struct {
    Str path;
    uint64_t inode; /* 0 if there is no such file */
    uint64_t changed;
} Stamp;

typedef struct {
    uint64_t begun;
    VEC(Stamp) stamps; /* of settings and folders; the file store has the rest */
    bool in_doubt;     /* one of those changed about when it was read */
} Stamps;

/* Before the project is read. */
Stamps stamps_begin(void);
/* After it. */
void stamps_take(Stamps *stamps, const Project *project);

typedef struct {
    Arena arena;       /* its text and, once edited, all that was read from that */
    OpenFile open;     /* the path is in the Live's arena */
    FileId file;       /* NOT_FOUND if it is not in the file store */
    size_t file_count; /* more than one through symbolic links */
    uint64_t bearing;  /* see bearing_of */
    bool is_edited;    /* since the last check */
} Held;

/* One check's results. */
typedef struct {
    Arena arena;
    Snapshot snapshot;
    DiagnosticList findings;
    Map shown; /* these two hold fingerprints */
    Map withheld;
} Verdicts;

struct Live {
    const Request *options;
    Str root;
    Arena arena; /* the list of open files */
    VEC(Held) held;
    Session *session;
    Stamps stamps;
    size_t settled_bytes; /* of the session's arena, after its first check */
    Verdicts verdicts;
    bool reads_any_file; /* else only the Markdown files are held */
    bool is_stale;
    bool doubts_links;
};

/* NULL if the root could not be read. */
static inline Project *live_project(const Live *live) {
    return live->session && live->session->state != SESSION_FAILED
               ? &live->session->roots.items[0].project
               : NULL;
}

/* A new run with the options and all buffers. The texts are not copied. */
Session *live_start_run(const Live *live, StrList paths);
/* Reads the root afresh. */
void live_load(Live *live);
/* Puts the held file's new text in the place of its old one, which must still be there.
 * False if that is not enough, and the root must be loaded. */
bool live_reread(Live *live, Held *held);

/* The project, but what it allocates goes to `arena`. `copy` must last as long as the result. */
Project project_in_arena(const Project *project, Workspace *copy, Arena *arena);
/* The file's buffer, which may be open through a symbolic link; else NULL. */
const Buffer *live_buffer(const Workspace *workspace, Arena *scratch, Str real_path);
/* Its edits, in `arena`, with the paths under which the files are open. */
void live_add_patches(const Transaction *transaction, Arena *arena, PatchList *patches);

#endif
