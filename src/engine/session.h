/* One run: what was asked for, what was read, and what is planned. This is the public API's
 * `adrfix`; the reports and commands look inside it. */
#ifndef ADRFIX_ENGINE_SESSION_H
#define ADRFIX_ENGINE_SESSION_H

#include <adrfix/adrfix.h>

#include "analysis/convention.h"
#include "engine/rule_set.h"
#include "patch/change.h"
#include "rules/check.h"
#include "workspace/git.h"

typedef struct {
    Str directory;
    Str config;
    Str profile;
    Str base;
    StrList paths;
    RuleRequest rules;
    bool keep_body;
    bool unsafe_fixes;
    bool changed;
    bool keep_patches; /* each fix's own splices, for SARIF */
    Progress progress;
} Request;

/* Splices into one record as it is on disk. */
typedef struct {
    size_t record;
    SpliceList splices;
} Patch;

typedef VEC(Patch) PatchList;

/* A finding that has outlived its pass. */
typedef struct {
    adrfix_finding shown;
    const Rule *rule;
    size_t record;
    size_t offset;       /* in the file as it was read */
    size_t final_offset; /* and once it is written */
    size_t order;
    Str key;
    Str value;
    const ReferenceData *data;
    PatchList patches; /* empty if the fix builds on an earlier pass */
} Result;

typedef struct {
    SpliceList splices; /* all that is planned for the record */
    SpliceCursor cursor;
    size_t partner; /* joins the records that share fixes; see session_group */
} Draft;

typedef struct {
    size_t records; /* those asked for */
    size_t errors;  /* these two leave out what is planned */
    size_t warnings;
    size_t planned_errors;
    size_t planned;
    size_t unsafe; /* fixes held back */
    size_t migrated;
    size_t migratable; /* without --migrate */
    MigrationTally kept;
} Summary;

typedef enum {
    SESSION_NEW,
    SESSION_FOUND,
    SESSION_READ,
    SESSION_PLANNED,
    SESSION_WRITTEN,
    SESSION_FAILED
} SessionState;

struct adrfix {
    Arena arena;
    Error error;
    SessionState state;
    Request request;
    Workspace workspace;
    Settings settings;
    GitChanges git;
    Detection detection;
    RuleSet rules;
    DomainTable domains;

    size_t count; /* of records; the arrays below have one item for each */
    Source *sources;
    const Record **records; /* as the passes have left them */
    Draft *drafts;
    Silence *silences;
    bool *frozen;

    VEC(Result) results;
    VEC(size_t) changed; /* records with splices */
    VEC(size_t) relied_on;
    adrfix_change *changes;
    StrList notices; /* for the user, beside the findings */
    Summary summary;
};

typedef struct adrfix Session;

/* Each step runs those before it, and does nothing a second time. */
bool session_find(Session *session);
bool session_read(Session *session);
bool session_plan(Session *session);
bool session_write(Session *session);
/* Always false; the error has been set. */
bool session_fail(Session *session);
void session_close(Session *session);

/* The root and the settings alone; session_find does this too. */
bool session_open(Session *session);
/* Lists and reads the records afresh, as the settings now say. */
bool session_reload(Session *session);

/* `records` with their graph, in `arena`. */
Corpus session_corpus(Session *session, Arena *arena, const Record *const *records);
/* The records as they are on disk, for the commands that only look; one that merely lacks quotes
 * is read as if it had them. */
bool session_survey(Session *session, Corpus *corpus);

FileChange session_change(const Session *session, size_t record);
/* The same number for records whose changes must be made together. */
size_t session_group(Session *session, size_t record);
/* The text that the results' positions refer to. */
Str session_text_on_disk(const Session *session, size_t record);
/* Fails if a change leads out of the root. */
bool session_check_writable(Session *session);

#endif
