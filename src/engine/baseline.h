#ifndef ADRFIX_ENGINE_BASELINE_H
#define ADRFIX_ENGINE_BASELINE_H

/* The findings that a team has set aside: they are neither shown nor fixed. */
#include "engine/baseline_file.h"

typedef struct {
    BaselineFile file;
    Map allowances;   /* how many findings of each signature it holds */
    Map of_madr_lint; /* the same by file and message ID, which is all that madr-lint keeps */
    bool holds_all;   /* it is being updated */
} Baseline;

/* An entry follows a rename that git knows. */
bool baseline_read(Workspace *workspace, const Settings *settings, Baseline *baseline,
                   Error *error);
/* Takes those that it holds out of scope. A rule's diagnostics must all come in one call. */
void baseline_set_aside(const Baseline *baseline, const FileStore *files,
                        DiagnosticList diagnostics);

/* Counts of things by name. */
void allowance_add(Map *allowances, Str name, size_t count);
/* False if there is none left. `taken` starts empty. */
bool allowance_take(const Map *allowances, Map *taken, Str name);

#endif
