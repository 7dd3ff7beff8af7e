#ifndef ADRFIX_ANALYSIS_READERS_H
#define ADRFIX_ANALYSIS_READERS_H

/* A repository's own scripts and schemas, which may depend on how its records are worded. */
#include "base/map.h"
#include "workspace/workspace.h"

typedef struct {
    Str path; /* from the root */
    Str text;
} Reader;

typedef VEC(Reader) ReaderList;

/* The files that are not Markdown, adrfix's own or ignored, and that speak of ADRs, decision
 * records or a collection's folder in their path or text. They are sought on first use. */
typedef struct {
    Workspace *workspace;
    ReaderList files;
    Map answers;
} Readers;

Readers *readers_of(Workspace *workspace);
/* The first that holds `words`, as whole words; or NULL. */
const Reader *readers_holding(Readers *readers, Str words);

#endif
