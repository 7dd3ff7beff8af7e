#ifndef ADRFIX_ENGINE_SESSION_H
#define ADRFIX_ENGINE_SESSION_H

/* The inside of a run, which only the engine sees. */
#include "engine/plan.h"
#include "engine/run.h"
#include "os/disk.h"

typedef struct {
    Project project;
    Plan plan;
    Str reader;    /* the script whose words decided the settings, as shown; may be empty */
    Span findings; /* its part of the result's */
} RootPlan;

typedef enum {
    SESSION_NEW,
    SESSION_FOUND,
    SESSION_PLANNED,
    SESSION_WRITTEN,
    SESSION_FAILED
} SessionState;

typedef VEC(adrfix_edit) PublicEdits;

struct adrfix {
    Arena arena;
    Error error;
    SessionState state;
    Request request;
    Listener listener;
    VEC(RootPlan) roots; /* one for each root */
    VEC(FolderLock) locks;
    Result result;
    PublicEdits **edits; /* for each finding, once asked for */
};

typedef struct adrfix Session;

/* Each of these four runs the ones before it, and does nothing a second time. */
bool session_open(Session *session);
bool session_find(Session *session);
bool session_plan(Session *session);
/* Plans one project. If a script holds words that the plan would replace, the project adopts its
 * records' style and is planned again. */
HeldWords session_plan_project(Project *project, Plan *plan);
bool session_write(Session *session);

/* Keeps other writers out, and ends any interrupted write; after that, records may have to be found
 * again. Unlock even after a failure. */
bool session_lock(Session *session);
void session_unlock(Session *session);
/* Writes files that are no records, with paths from the first root. */
bool session_apply(Session *session, FileChangeList changes);

/* Always false; the error has been set. */
bool session_fail(Session *session);
void session_notice(Session *session, Str text);
/* Lists the findings afresh, for the state that the session is in. */
void session_list_findings(Session *session);
/* With the path from `base`, which is absolute. */
FileChange session_change(Arena *arena, const RootPlan *root_plan, FileId file, Str base);

#endif
