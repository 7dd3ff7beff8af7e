#ifndef ADRFIX_ENGINE_BASELINE_FILE_H
#define ADRFIX_ENGINE_BASELINE_FILE_H

/* Reads and writes `.adrfix-baseline.json`; docs/adopting.md has the format. */
#include "patch/change.h"
#include "repo/workspace.h"
#include "rules/diagnostic.h"

#define BASELINE_NAME ".adrfix-baseline.json"

typedef VEC(Signature) SignatureList;

typedef struct {
    FileContent content; /* the text is unset if there is no file */
    SignatureList entries;
} BaselineFile;

/* Reads the file at `path`, from the root. The text stays unset if there is none. */
bool baseline_file_load(const Workspace *workspace, Str path, FileContent *content, Error *error);
/* The root's own, which need not exist. */
bool baseline_file_read(const Workspace *workspace, BaselineFile *file, Error *error);
/* Sorts `entries`, and adds the change that makes the file hold them, unless it does already. */
void baseline_file_change(Arena *arena, FileContent old, SignatureList entries,
                          FileChangeList *changes);

#endif
