/* What a write does to one path, at one instant: how to do it, undo it, and tell if it was done. */
#ifndef ADRFIX_PATCH_STEP_H
#define ADRFIX_PATCH_STEP_H

#include "base/error.h"

typedef enum { STEP_CREATE, STEP_REPLACE, STEP_REMOVE } StepKind;

typedef struct {
    StepKind kind;
    Str path; /* from the root */
    uint64_t old_hash;
    uint64_t new_hash;
    Str target; /* these three are absolute */
    Str staged;
    Str backup;
} Step;

typedef enum {
    STEP_READY,      /* not taken, and it can be */
    STEP_BLOCKED,    /* not taken, and the file has changed or the new text is gone */
    STEP_REVERSIBLE, /* taken, and it can be taken back */
    STEP_FINAL,      /* taken, and the file has changed or the old text is gone */
    STEP_UNKNOWN,    /* the file has changed, and no temporary file tells when */
} StepState;

/* Goes by the texts on disk, since anyone may have edited a file or deleted a temporary one. */
bool step_examine(const Step *step, StepState *state, Error *error);
/* Only a ready step. */
bool step_take(const Step *step, Error *error);
/* Only a reversible one. */
bool step_take_back(const Step *step, Error *error);

#endif
