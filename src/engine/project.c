#include "engine/project.h"

#include "discovery/evidence.h"
#include "engine/madr_lint.h"
#include "engine/reading.h"
#include "git/base.h"
#include "git/history.h"
#include "record/page.h"
#include "yaml/requote.h"

bool project_open(Project *project, const Request *request, Workspace *workspace, Error *error) {
    *project = (Project){request, workspace, NEW(workspace->arena, Settings)};
    size_t index = 0;
    if (str_is_set(request->profile) &&
        !choices_find(PROFILES, request->profile, "profile", &index, error))
        return false;
    Profile profile = (Profile)index;
    const Profile *chosen = str_is_set(request->profile) ? &profile : NULL;
    return (madr_lint_governs(workspace, request->config)
                ? madr_lint_read_settings(project, chosen, error)
                : workspace_read_settings(workspace, request->config, chosen, project->settings,
                                          error)) &&
           rule_set_make(&project->rules, project->settings, &request->rules, error);
}

bool project_find(Project *project, Error *error) {
    project->workspace->reads_as_record = evidence_shows_a_record;
    Workspace *workspace = project->workspace;
    Arena *arena = workspace->arena;
    const Request *request = project->request;
    if (request->changed &&
        !git_changes(arena, workspace->root, request->base, &project->git, error))
        return false;
    Git git = {arena, workspace->root};
    Narrowing narrowing = {.merge_base = project->git.commit};
    StrList tips;
    if (request->changed && git_base_tips(git, request->base, &tips, NULL))
        narrowing.gained = git_gained_since(git, tips);
    EACH (const GitChange, change, project->git.files) {
        if (change->kind != GIT_DELETED)
            PUSH(arena, change->in_submodule ? &narrowing.in_submodules : &narrowing.changed,
                 change->path);
        if (change->kind == GIT_DELETED || change->kind == GIT_RENAMED)
            PUSH(arena, &narrowing.deleted,
                 change->kind == GIT_DELETED ? change->path : change->old_path);
    }
    return workspace_discover(workspace, project->settings, request->changed ? &narrowing : NULL,
                              error);
}

Detection project_detect(const Project *project, const Record *const *records) {
    return convention_detect(project->workspace->arena, records, project_count(project),
                             workspace_has(project->workspace, ONTOLOGY_FOLDER));
}

Str project_link_root(const Project *project) {
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (RULES[i]->needs_slips && project->rules.levels[i] != LEVEL_OFF &&
            !project->request->only_looks)
            return project->workspace->root;
    return (Str){0};
}

const Record *project_read_again(const Project *project, Arena *arena, const Record *record,
                                 Str text, size_t unread) {
    RecordSource source = {record->identity, text, unread, .root = project_link_root(project)};
    const Catalog *catalog = &project->workspace->catalog;
    if (record->is_template)
        return template_read(arena, source, record->settings, catalog);
    return (record->is_page ? page_read : record_read)(arena, source, record->settings, catalog);
}

static const Record *read_again(const Project *project, Arena *arena, const Record *record,
                                Str text, const Settings *settings) {
    Record model = *record;
    model.settings = settings;
    return project_read_again(project, arena, &model, text, record->unread);
}

static const Settings *with_dialect(Arena *arena, const Settings *settings, Dialect dialect) {
    Settings *own = arena_copy(arena, settings, sizeof *settings);
    FREEZE(arena, &own->statuses);
    EACH (const Str, word, dialect.words)
        PUSH(arena, &own->statuses, *word);
    own->date_order = dialect.date_order ? dialect.date_order : own->date_order;
    return own;
}

/* A collection with words or a date order of its own is read again, with those. */
static void learn_dialects(Project *project, Arena *arena) {
    const Catalog *catalog = &project->workspace->catalog;
    project->dialects = dialects_find(arena, catalog, project->records, project->settings);
    const Settings **own = NEW_ARRAY(arena, const Settings *, catalog->collections.count);
    for (size_t i = 0; i < catalog->record_count; i++) {
        const Record *record = project->records[i];
        size_t collection = record->identity->collection;
        Dialect dialect = project->dialects[collection];
        if (dialect.words.count == 0 && dialect.date_order == ORDER_UNKNOWN)
            continue;
        own[collection] =
            own[collection] ? own[collection] : with_dialect(arena, project->settings, dialect);
        if (record->document.text.len)
            project->records[i] =
                read_again(project, arena, record, record->document.text, own[collection]);
    }
}

bool project_read(Project *project, Error *error) {
    Settings *settings = project->settings;
    project->backdrop = backdrop_make(project->workspace, settings);
    project->backdrop.ignores_readers = project->request->ignore_readers;
    if (!reading_run(project, error))
        return false;
    if (settings->detected) {
        project->detection =
            project_detect(project, project_legible_records(project, project->workspace->arena));
        settings->convention = project->detection.convention;
    }
    if (settings->from_madr_lint && !str_is_set(project->request->profile))
        madr_lint_learn_case(project);
    learn_dialects(project, project->workspace->arena);
    return rule_set_make(&project->rules, settings, &project->request->rules, error);
}

bool project_read_baseline(Project *project, Error *error) {
    bool ok = project->request->no_baseline ||
              baseline_read(project->workspace, project->settings, &project->baseline, error);
    project->baseline.holds_all = project->request->updates_baseline;
    return ok;
}

bool project_adopt(Project *project, Arena *arena, Settings *settings, Error *error) {
    const Record **records =
        arena_copy(arena, project->records, project_file_count(project) * sizeof(Record *));
    project->settings = settings;
    for (size_t i = 0; i < project_count(project); i++) {
        const Record *old = project->records[i];
        records[i] = old->document.text.len
                         ? read_again(project, arena, old, old->document.text, settings)
                         : old;
    }
    project->records = records;
    learn_dialects(project, arena);
    return rule_set_make(&project->rules, settings, &project->request->rules, error);
}

Snapshot project_snapshot(const Project *project, Arena *arena, const Record *const *records) {
    GraphOptions options = {.separate_corpora = project->rules.separate_corpora};
    return snapshot_take(arena, &project->backdrop, project->settings, records, options);
}

const Record *const *project_legible_records(const Project *project, Arena *arena) {
    const Record **records = NULL;
    for (size_t i = 0; i < project_count(project); i++) {
        const Document *document = &project->records[i]->document;
        SpliceList quotes;
        if (!document_is_broken(document) ||
            !requote(arena, document->text, &document->frontmatter, &quotes))
            continue;
        records = records ? records
                          : arena_copy(arena, project->records,
                                       project_file_count(project) * sizeof(Record *));
        records[i] = read_again(project, arena, records[i],
                                splices_apply(arena, document->text, quotes), records[i]->settings);
    }
    return records ? records : project->records;
}
