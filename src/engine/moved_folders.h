/* Says where the records are now, if the folder that names their collection is gone. */
#ifndef ADRFIX_ENGINE_MOVED_FOLDERS_H
#define ADRFIX_ENGINE_MOVED_FOLDERS_H

#include "engine/session.h"

/* Adds it to the error, for a folder in the `collections` setting. */
void moved_folders_explain(const Project *project, Error *error);
/* For the one in `.adr-dir`, which is no error. */
void moved_folders_notice(Session *session, const Project *project);

#endif
