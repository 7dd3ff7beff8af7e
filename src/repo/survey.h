/* Searches a list of files for collections. It knows names; what a file says, it asks a witness. */
#ifndef ADRFIX_REPO_SURVEY_H
#define ADRFIX_REPO_SURVEY_H

#include "repo/workspace.h"

typedef enum {
    TESTIMONY_NONE,
    TESTIMONY_STATUS,   /* any status: tasks and posts have them too */
    TESTIMONY_VERDICT,  /* such as `accepted` */
    TESTIMONY_OUTLINE,  /* no status, but sections on the context and on the decision */
    TESTIMONY_DECISION, /* a status, and a section on the decision */
} Testimony;

typedef struct {
    const Workspace *workspace;
    const Settings *settings;
    Testimony (*witness)(const Workspace *workspace, const Settings *settings, Str path);
    StrList known; /* collections, which are not searched */
    StrList asked; /* folders given as PATHs: what they lie among does not count against them */
} Survey;

/* All paths are from the root. The finds are in the workspace's arena, in order. */
FindList survey_run(const Survey *survey, StrList paths);
/* Whether the file's name and place let it be a record that a search could find. */
bool survey_could_take(const Survey *survey, Str path);
/* Whether `path`, a file or a folder, holds or is one of the find's records. */
bool find_touches(const Find *find, Str path);

#endif
