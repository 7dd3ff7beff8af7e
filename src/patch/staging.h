/* The part of a write that changes no file of the user's: from changes to steps that are ready. */
#ifndef ADRFIX_PATCH_STAGING_H
#define ADRFIX_PATCH_STAGING_H

#include "patch/change.h"
#include "patch/journal.h"

typedef struct {
    Journal journal;
    FileChangeList changes;
    VEC(const FileChange *) causes; /* of each step */
    StrList missing_folders;        /* from the root; each after those that hold it */
} Staging;

bool staging_has_work(FileChangeList changes);
/* Fills the journal from the changes, or refuses them. Writes nothing. */
bool staging_plan(Staging *staging, Error *error);
bool staging_create_folders(const Staging *staging, Error *error);
/* Writes the temporary files of one step. */
bool staging_stage(const Staging *staging, size_t step, Error *error);
/* That every file is still as it was read, and no other write has temporary files beside it. */
bool staging_check(const Staging *staging, Error *error);

#endif
