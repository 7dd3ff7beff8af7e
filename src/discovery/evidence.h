/* What a file's text has of a record. */
#ifndef ADRFIX_DISCOVERY_EVIDENCE_H
#define ADRFIX_DISCOVERY_EVIDENCE_H

#include "repo/workspace.h"

typedef enum {
    HAS_STATUS = 1 << 0,  /* any: tasks and posts have them too */
    HAS_VERDICT = 1 << 1, /* a status such as `accepted` */
    HAS_CONTEXT = 1 << 2, /* these two are sections */
    HAS_DECISION = 1 << 3,
    CITES_NAMESAKE = 1 << 4, /* above its sections, its own ID is a link to another file */
    IS_A_LOG = 1 << 5,       /* its headings start several records */
} Sign;

typedef unsigned Evidence;

/* `path` is from the root. The workspace remembers that it was asked about. */
Evidence evidence_of(Workspace *workspace, const Settings *settings, Str path);
/* The same for each, on several threads. The answers are in `arena`. */
const Evidence *evidence_of_each(Workspace *workspace, const Settings *settings, Arena *arena,
                                 StrList paths);
/* A verdict, or a status and a section on the decision. */
bool evidence_shows_a_record(Evidence evidence);
/* Its evidence now, if that had a part in the choice of the records; else none. */
Evidence evidence_relied_on(const Workspace *workspace, const Settings *settings, Str path);

#endif
