#ifndef ADRFIX_ENGINE_SESSION_H
#define ADRFIX_ENGINE_SESSION_H

/* The inside of a run, which only the engine sees. */
#include "engine/plan.h"
#include "engine/run.h"
#include "os/disk.h"

typedef struct {
    Project project;
    Plan plan;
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

/* Opens the roots and finds the records, unless that is done. Next are adrfix_plan and
 * adrfix_write. */
bool session_find(Session *session);

/* Keeps other writers out, and ends any interrupted write; after that, records may have to be found
 * again. Unlock even after a failure. */
bool session_lock(Session *session);
void session_unlock(Session *session);

/* Always false; the error has been set. */
bool session_fail(Session *session);
/* Lists the findings afresh, for the state that the session is in. This is in findings.c. */
void session_list_findings(Session *session);

/* The rest is in notices.c: what the user should hear beside the findings. */
void session_notice(Session *session, Str text);
void notices_before_reading(Session *session, const Project *project);
/* And the root's part of the summary. */
void notices_after_planning(Session *session, const RootPlan *root_plan);
/* What adrfix has not taken from its config. */
void notices_about_madr_lint(Session *session, const Project *project);

#endif
