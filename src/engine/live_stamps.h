/* Tells whether the disk still holds what a project was read from. */
#ifndef ADRFIX_ENGINE_LIVE_STAMPS_H
#define ADRFIX_ENGINE_LIVE_STAMPS_H

#include "engine/project.h"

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
/* Costs one system call for each file that is not open. */
bool stamps_hold(const Stamps *stamps, FileStore *files);

#endif
