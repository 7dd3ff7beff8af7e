#ifndef ADRFIX_ENGINE_PROJECT_H
#define ADRFIX_ENGINE_PROJECT_H

/* One root, its settings, and its records as they are. */
#include "engine/baseline.h"
#include "git/git.h"
#include "os/parallel.h"
#include "repo/workspace.h"
#include "snapshot/snapshot.h"
#include "style/profile.h"
#include "tools/readers.h"

typedef struct {
    StrList select; /* each comma-separated */
    StrList ignore;
    bool migrate;
} RuleRequest;

/* Which rules run, and how loudly: the profile, then the settings, then the flags. */
typedef struct {
    Level levels[RULE_COUNT];
    bool always_safe[RULE_COUNT];
    bool asked_for[RULE_COUNT];
    bool separate_corpora; /* no fix may link two, even if that rule is not selected */
    bool follows_links;    /* these three: some rule does that is on */
    bool reads_any_file;
    bool seeks_ids; /* there, and not only dead paths */
} RuleSet;

bool rule_set_make(RuleSet *set, const Settings *settings, const RuleRequest *request,
                   Error *error);
/* Fails if a rule was asked for that `inverse-key` rules out. Call it once the profile is known. */
bool rule_set_check(const RuleSet *set, const Settings *settings, Error *error);

typedef struct {
    Whereabouts where;
    Str config;
    Str profile;
    Str base;
    RuleRequest rules;
    bool keep_body;
    bool ignore_readers;
    bool unsafe_fixes;
    bool changed;
    bool no_baseline;
    bool updates_baseline;
    bool may_find_nothing;   /* having no record is no error */
    bool edits_only_buffers; /* a fix that needs any other file is left out whole */
    bool only_reports;       /* the plan is neither shown nor made */
    bool only_looks;         /* no rule will run */
    Progress progress;
} Request;

/* What madr-lint's config stands for. These three are in madr_lint.c. */
typedef struct {
    SuggestionList settings;
    StrList notes; /* on what has no counterpart */
} Translation;

/* Whether `config`, the --config that may be empty, or else the root, leads to such a file. */
bool madr_lint_governs(const Workspace *workspace, Str config);
/* `profile`, if not NULL, is the one asked for. */
bool madr_lint_read_settings(const Workspace *workspace, Str config, const Profile *profile,
                             Settings *settings, Translation *translation, Error *error);
/* The name of a config in the root that is a script; else empty. */
Str madr_lint_script(const Workspace *workspace);

/* Words that a fix would replace, and a script that may depend on them. */
typedef struct {
    const Reader *reader; /* NULL if there are none */
    Str words;
} HeldWords;

typedef struct {
    const Request *request;
    Workspace *workspace;
    Settings *settings;
    Translation madr_lint; /* if the settings come from there */
    Detection detection;
    RuleSet rules;
    Baseline baseline; /* empty until project_read_baseline */
    GitChanges git;
    SnapshotCache cache;
    const Record **records; /* by FileId: the records, the pages, and NULL for the rest */
    size_t records_room;
    FileTexts plain_files;
    StrList passed_over;           /* Markdown that is no page, and has no dead path */
    const Settings **own_settings; /* for each collection; see style_settings */
    bool minds_readers;            /* it has adopted the records' style, */
    HeldWords held;                /* and why, unless a command has had it do so */
} Project;

/* Reads the settings. */
bool project_open(Project *project, const Request *request, Workspace *workspace, Error *error);
/* Lists the records, as the settings now say. */
bool project_find(Project *project, Error *error);
/* Reads them, each in its collection's style, and detects the profile if nobody has chosen one. */
bool project_read(Project *project, Error *error);
/* The same for a check, which needs the baseline and the plain files too. */
bool project_read_all(Project *project, Error *error);
/* Takes the settings that `init` would write, and reads the records again with those. */
void project_adopt_style(Project *project);
/* After an edit: whether the records still show the settings that they are read with. */
bool project_style_holds(const Project *project);

static inline size_t project_count(const Project *project) {
    return project->workspace->catalog.record_count;
}

static inline size_t project_file_count(const Project *project) {
    return project->workspace->files.files.count;
}

static inline const File *project_file(const Project *project, FileId file) {
    return files_get(&project->workspace->files, file);
}

/* These three are in reading.c, which fills the file store: the records, then the pages
 * (record/page.h), then any other text that was asked for, if a rule looks at those. */
bool reading_run(Project *project, Error *error);
void reading_add_plain_files(Project *project);
/* A hook, or an editor, asks only about the files that it names. */
bool project_asks_about_folders(const Project *project);

/* The root, if a rule needs the links followed from it; else empty. */
static inline Str project_link_root(const Project *project) {
    bool follows = project->rules.follows_links && !project->request->only_looks;
    return follows ? project->workspace->root : (Str){0};
}
/* Another text of the same record or page. */
const Record *project_read_again(const Project *project, Arena *arena, const Record *record,
                                 Str text);

Snapshot project_snapshot(const Project *project, Arena *arena, const Record *const *records);
/* For looking, not for repairs: a record that merely lacks quotes is read as if it had them. */
Snapshot project_look(const Project *project, Arena *arena, const Record *const *records);

#endif
