#ifndef ADRFIX_SNAPSHOT_SNAPSHOT_H
#define ADRFIX_SNAPSHOT_SNAPSHOT_H

/* The files as they stand at one moment: the records, their graph, and their prose on demand. */
#include "domain/domain.h"
#include "git/git.h"
#include "record/graph.h"
#include "repo/workspace.h"
#include "tools/readers.h"
#include "tools/tool.h"

/* What is worked out from a record's prose. */
typedef struct {
    uint64_t title_hash; /* the title may stand in for the choice, and an edit may change it */
    const Decision *decision;
} Prose;

/* What all snapshots of one workspace share. It fills up as they are used. */
typedef struct {
    Workspace *workspace; /* its arena holds the rest */
    DomainTable domains;
    Prose *prose; /* one for each record */
    const uint64_t **inbound_sections;
    Readers *readers;
    Map *from_git;        /* its answers, each a StrList */
    bool ignores_readers; /* and the tools and sites too */
} SnapshotCache;

/* One version of any text file, which is all that a finding or an edit of its text needs. */
typedef struct {
    Str text;
    Suppressions suppressions;
    const Record *record; /* NULL for a plain file, which is neither a record nor a page */
} FileText;

typedef VEC(FileText) FileTexts;

FileText plain_text_read(Arena *arena, Str path, Str text);

typedef struct {
    const SnapshotCache *cache;
    const Settings *settings;
    const Catalog *catalog;
    const Record *const *records; /* by FileId: the records, and then the pages */
    size_t count;                 /* of records */
    size_t file_count;            /* of records and pages */
    Graph graph;
    FileTexts plain_files; /* their IDs follow those of the pages */
    Map *templates;        /* see snapshot_template */
    Map *current;          /* see snapshot_current */
    struct Style *styles;  /* see style/style.h */
} Snapshot;

SnapshotCache snapshot_cache_make(Workspace *workspace, const Settings *settings);
Snapshot snapshot_take(Arena *arena, const SnapshotCache *cache, const Settings *settings,
                       const Record *const *records, FileTexts plain_files, GraphOptions options);

FileText snapshot_text(const Snapshot *snapshot, FileId file);

static inline const File *snapshot_file(const Snapshot *snapshot, FileId file) {
    return files_get(&snapshot->cache->workspace->files, file);
}
/* Whether the file was asked for. */
static inline bool snapshot_selects(const Snapshot *snapshot, FileId file) {
    return snapshot_file(snapshot, file)->selected;
}

/* Whether a link in any Markdown file points to that section of the record. */
bool snapshot_links_to_section(const Snapshot *snapshot, const Record *record, Key section);
/* The first tool with any of the traits that reads the record's collection; or NULL. */
const ToolUse *snapshot_tool(const Snapshot *snapshot, const Record *record, Traits traits);

/* These ask git, once. */
StrList snapshot_staged_renames(const Snapshot *snapshot); /* the new paths */
StrList snapshot_versions(const Snapshot *snapshot, Str path);
bool snapshot_is_default_branch(const Snapshot *snapshot, Str branch);

const Decision *snapshot_decision(const Snapshot *snapshot, const Record *record);

/* The edge from a record in force that supersedes all of `record`; or NULL. */
const Edge *snapshot_retirement(const Snapshot *snapshot, const Record *record);
/* STATUS_REJECTED, STATUS_DEPRECATED or STATUS_SUPERSEDED if none of the record holds any more, by
 * its status, by a successor in force or one that it names, or by its folder; else STATUS_NONE. */
Status snapshot_retired_as(const Snapshot *snapshot, const Record *record);
/* What stands in its place now: the record itself unless it is retired, else the ends of its chains
 * of successors that are not. Those may still be proposals, and there may be none. */
RecordList snapshot_current(const Snapshot *snapshot, const Record *record);

/* These three are in template.c. The first gives the path of the template for a new record in the
 * folder `place`; empty if there is none. */
Str template_for(Arena *arena, const Workspace *workspace, Str place);
/* That one, read once as a record is; or NULL. It may be broken. */
const Record *snapshot_template(const Snapshot *snapshot, Str place);
/* `text` must last, and a NUL follow it. */
const Record *template_of_text(const Snapshot *snapshot, Str path, Str text);

/* The rest is in title.c. */

/* The record has a title that is more than a number, and has no fault. */
bool title_can_be_copied(const Snapshot *snapshot, const Record *record);
/* What is wrong with the title that it has; else NULL. */
const char *title_fault(const Snapshot *snapshot, const Record *record);
/* Another record nearby that has the same title, and is named after it; else NULL. */
const Record *title_owner(const Snapshot *snapshot, const Record *record);
/* `SUBJECT: `, `ADR-NNNN - `: what may be the same at the front of every title. */
Str title_lead(Str title);
/* "Title", "Subject": the word that stands for one, over a column or in a template. */
bool is_word_for_title(Str text);

#endif
