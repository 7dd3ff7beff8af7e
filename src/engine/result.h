#ifndef ADRFIX_ENGINE_RESULT_H
#define ADRFIX_ENGINE_RESULT_H

/* What a run has found and planned, for reading only. Reports see nothing else of the engine. */
#include <adrfix/adrfix.h>

#include "migration/move.h"
#include "repo/workspace.h"
#include "rules/diagnostic.h"

/* Splices into one file as it is on disk. */
typedef struct {
    Str path; /* from the current directory, through any symbolic link */
    Str text;
    SpliceList splices;
    FileId file;
} Patch;

typedef VEC(Patch) PatchList;

/* A fix that can be applied alone, or together with any of the other safe ones. */
typedef struct {
    PatchList patches;
    bool is_joint; /* it stands for several fixes that overlap, or build on each other */
} PatchSet;

typedef struct {
    adrfix_finding shown;
    const Diagnostic *diagnostic;
    const Workspace *workspace;
    const Str *text;     /* the start of the file as it is on disk, */
    Span span;           /* and the place in it */
    const PatchSet *fix; /* see run_add_patches; may be NULL */
} Finding;

typedef VEC(Finding) FindingList;

/* One root, and how it was checked. */
typedef struct {
    const Workspace *workspace;
    const Settings *settings;
    Str detection; /* why that profile, if nobody chose it */
    Str base;      /* of --changed */
    size_t selected;
    bool names_profile; /* it was chosen, or has changed something */
} Coverage;

typedef struct {
    /* Before a write, the files as they are. After it, what was fixed and what remains. */
    FindingList findings;
    FindingList remaining; /* what a write would leave */
    VEC(Coverage) coverage;
    size_t changed_files;
    const adrfix_change *changes; /* see run_add_diffs */
    StrList notices;
    StrList remarks;  /* for the summary */
    size_t set_aside; /* findings that the baseline holds */
    size_t migrated;
    size_t migratable; /* without --migrate */
    MigrationTally kept;
    bool migrates;
    bool keeps_body;
    bool written;
} Result;

typedef struct {
    size_t errors; /* these two leave out what has been fixed */
    size_t warnings;
    size_t planned; /* fixed or not */
    size_t unsafe;  /* fixes held back */
} Counts;

Counts findings_count(FindingList findings);
/* From the root. */
Str finding_path(const Finding *finding);
/* The record's ID, or a page's path. */
Str finding_id(const Finding *finding);
Str file_label(const Workspace *workspace, FileId file);

#endif
