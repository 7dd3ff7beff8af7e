#ifndef ADRFIX_TOOLS_READERS_H
#define ADRFIX_TOOLS_READERS_H

/* A repository's own programs, schemas and site templates whose path or code speaks of the
 * records, and the pages that define their statuses. Each may depend on any key, label or word that
 * it holds. */
#include "base/map.h"
#include "repo/workspace.h"
#include "tools/program.h"

typedef struct {
    Str path; /* from the root */
    Program program;
    bool folds_case;
    bool counts_lines; /* from the top of a file, where frontmatter would stand */
    bool is_unread;    /* a sparse checkout leaves it out, so it may hold anything */
} Reader;

typedef VEC(Reader) ReaderList;

/* They are sought on first use. */
typedef struct {
    Workspace *workspace;
    ReaderList files;
    bool are_sought;
    Map by_words;
    Map by_label;
} Readers;

Readers *readers_of(Workspace *workspace);
/* The first that holds a key or a status, as whole words; or NULL. */
const Reader *readers_holding(Readers *readers, Str words);
/* The same for a label of the body, which only a string or a pattern can look for. */
const Reader *readers_holding_label(Readers *readers, Str label);
/* The first that counts lines or is unread; or NULL. */
const Reader *readers_counting_lines(Readers *readers);

#endif
