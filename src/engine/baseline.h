#ifndef ADRFIX_ENGINE_BASELINE_H
#define ADRFIX_ENGINE_BASELINE_H

/* The findings that a team has set aside: they are neither shown nor fixed. docs/formats.md has
 * the format of the file. */
#include "patch/change.h"
#include "repo/workspace.h"
#include "rules/diagnostic.h"

typedef VEC(Signature) SignatureList;

typedef struct {
    FileContent content; /* the text is unset if there is no file */
    SignatureList entries;
} BaselineFile;

/* Reads the file at `path`, from the root. The text stays unset if there is none. */
bool baseline_file_load(const Workspace *workspace, Str path, FileContent *content, Error *error);
/* The root's own, which need not exist. */
bool baseline_file_read(const Workspace *workspace, BaselineFile *file, Error *error);
/* Sorts `entries`, and gives the change that makes the file hold them, which may have no splices.
 */
FileChange baseline_file_with(Arena *arena, FileContent old, SignatureList entries);

typedef struct {
    BaselineFile file;
    Map *allowances;  /* how many findings of each signature it holds; NULL if it was not read */
    bool *is_behind;  /* it names files that are gone, and git has not been asked about them */
    Map of_madr_lint; /* the same by file and message ID, which is all that madr-lint keeps */
    bool holds_all;   /* it is being updated */
} Baseline;

bool baseline_read(Workspace *workspace, const Settings *settings, Baseline *baseline,
                   Error *error);
/* The entry after the renames that git knows, which takes the history if a file is gone. */
Signature baseline_entry_today(Workspace *workspace, Signature entry);
/* Makes all its entries so. */
void baseline_catch_up(const Baseline *baseline, Workspace *workspace);
/* Takes those that it holds out of scope, after catching up if it would miss one. A rule's
 * diagnostics must all come in one call. */
void baseline_set_aside(const Baseline *baseline, Workspace *workspace, DiagnosticList diagnostics);
/* Adds to `entries` those that were set aside, unless they are there already. */
void baseline_add_set_aside(const Workspace *workspace, DiagnosticList diagnostics,
                            SignatureList *entries);

#endif
