/* How far a file's text shows that it is a record. */
#ifndef ADRFIX_DISCOVERY_EVIDENCE_H
#define ADRFIX_DISCOVERY_EVIDENCE_H

#include "repo/workspace.h"

typedef enum {
    EVIDENCE_NONE,
    EVIDENCE_STATUS,   /* any status: tasks and posts have them too */
    EVIDENCE_VERDICT,  /* such as `accepted` */
    EVIDENCE_OUTLINE,  /* no status, but sections on the context and on the decision */
    EVIDENCE_DECISION, /* a status, and a section on the decision */
} Evidence;

/* `path` is from the root. */
Evidence evidence_of(const Workspace *workspace, const Settings *settings, Str path);
/* Whether the file has a verdict, or a status and a section on the decision. */
bool evidence_shows_a_record(const Workspace *workspace, const Settings *settings, Str path);

#endif
