#include "engine/project.h"

#include "discovery/discovery.h"
#include "git/git.h"
#include "record/page.h"
#include "yaml/edit.h"

bool project_open(Project *project, const Request *request, Workspace *workspace, Error *error) {
    *project = (Project){request, workspace, NEW(workspace->arena, Settings)};
    size_t index = 0;
    if (str_is_set(request->profile) &&
        !choices_find(PROFILES, request->profile, "profile", &index, error))
        return false;
    Profile profile = (Profile)index;
    const Profile *chosen = str_is_set(request->profile) ? &profile : NULL;
    return (madr_lint_governs(workspace, request->config)
                ? madr_lint_read_settings(workspace, request->config, chosen, project->settings,
                                          &project->madr_lint, error)
                : workspace_read_settings(workspace, request->config, chosen, project->settings,
                                          error)) &&
           rule_set_make(&project->rules, project->settings, &request->rules, error);
}

bool project_find(Project *project, Error *error) {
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
    if (request->changed)
        workspace->narrowing = arena_copy(arena, &narrowing, sizeof narrowing);
    if (project_link_root(project).len && project_asks_about_folders(project))
        workspace_start_listing(workspace); /* for the pages */
    return discovery_run(workspace, project->settings, error);
}

const Record *project_read_again(const Project *project, Arena *arena, const Record *record,
                                 Str text) {
    RecordSource source = {record->identity, text, project_link_root(project)};
    const Catalog *catalog = &project->workspace->catalog;
    if (record->is_template)
        return template_read(arena, source, record->settings, catalog);
    return (record->is_page ? page_read : record_read)(arena, source, record->settings, catalog);
}

/* The settings' own, as far as somebody has chosen it. */
static Detection detect(const Project *project, Arena *arena, const Snapshot *look) {
    if (project->settings->detected)
        return profile_detect(arena, look);
    Convention convention = project->settings->convention;
    /* madr-lint's settings have no letter case. The bodies count only while no frontmatter has a
     * status, so a migration keeps the answer. */
    if (project->settings->from_madr_lint && !str_is_set(project->request->profile)) {
        Style *style = style_of_all(look);
        Place place = style_share(style, PRACTICE_STATUS_KEY).yes ? IN_FRONTMATTER : IN_BODY;
        convention.status_case = style_status_case(style, place).usual;
    }
    return (Detection){convention};
}

typedef struct {
    Project *project;
    VEC(FileId) files;
} Rereading;

static const Settings *own_settings_of(const Project *project, FileId file) {
    return project->own_settings[project->records[file]->identity->collection];
}

static void read_with_own_settings(void *context, size_t index, Arena *arena) {
    const Rereading *rereading = context;
    const Project *project = rereading->project;
    FileId file = rereading->files.items[index];
    project->records[file] =
        record_read_with(arena, project->records[file], own_settings_of(project, file),
                         &project->workspace->catalog);
}

static void read_in_style(Project *project, const Snapshot *look) {
    Arena *arena = project->workspace->arena;
    size_t count = look->catalog->collections.count;
    project->own_settings = NEW_ARRAY(arena, const Settings *, count);
    for (size_t i = 0; i < count; i++)
        project->own_settings[i] = style_settings(arena, &look->styles[i], project->settings);
    Rereading rereading = {project};
    for (FileId file = 0; file < project_count(project); file++)
        if (project->records[file]->settings != own_settings_of(project, file))
            PUSH(arena, &rereading.files, file);
    parallel_for(arena, rereading.files.count, read_with_own_settings, &rereading, (Progress){0});
}

bool project_read(Project *project, Error *error) {
    Settings *settings = project->settings;
    project->cache = snapshot_cache_make(project->workspace, settings);
    project->cache.ignores_readers = project->request->ignore_readers;
    if (!reading_run(project, error))
        return false;
    Arena scratch = {0};
    Snapshot look = project_look(project, &scratch, project->records);
    project->detection = detect(project, project->workspace->arena, &look);
    settings->convention = project->detection.convention;
    read_in_style(project, &look);
    arena_free(&scratch);
    return rule_set_make(&project->rules, settings, &project->request->rules, error);
}

bool project_read_all(Project *project, Error *error) {
    if (!(project->request->no_baseline ||
          baseline_read(project->workspace, project->settings, &project->baseline, error)) ||
        !project_read(project, error))
        return false;
    project->baseline.holds_all = project->request->updates_baseline;
    reading_add_plain_files(project);
    return true;
}

/* Through the very text that `init` would write. */
void project_adopt_style(Project *project) {
    Arena *arena = project->workspace->arena;
    Arena scratch = {0};
    Snapshot look = project_look(project, &scratch, project->records);
    Settings *settings = NEW(arena, Settings);
    Error ignored = {0};
    config_parse(arena, (Str){0}, suggestions_write(arena, profile_suggest(&scratch, &look)), NULL,
                 settings, &ignored);
    error_free(&ignored);
    settings->detected = true;
    settings->convention.daci = project->settings->convention.daci;
    project->settings = settings;
    project->minds_readers = true;
    read_in_style(project, &look);
    rule_set_make(&project->rules, settings, &project->request->rules, NULL);
    arena_free(&scratch);
}

static bool read_alike(const Settings *a, const Settings *b) {
    bool alike = a->date_order == b->date_order &&
                 str_equal(a->status_in_force, b->status_in_force) &&
                 a->statuses.count == b->statuses.count;
    EACH (const Str, word, a->statuses)
        alike = alike && str_list_has(b->statuses, *word);
    return alike;
}

bool project_style_holds(const Project *project) {
    if (project->minds_readers) /* Only a plan shows whether it still must. */
        return false;
    Arena scratch = {0};
    Snapshot look = project_look(project, &scratch, project->records);
    Convention shown = detect(project, &scratch, &look).convention;
    bool holds = shown.profile == project->settings->convention.profile &&
                 shown.status_case == project->settings->convention.status_case;
    for (size_t i = 0; holds && i < look.catalog->collections.count; i++)
        holds = read_alike(style_settings(&scratch, &look.styles[i], project->settings),
                           project->own_settings[i]);
    arena_free(&scratch);
    return holds;
}

Snapshot project_snapshot(const Project *project, Arena *arena, const Record *const *records) {
    GraphOptions options = {.separate_corpora = project->rules.separate_corpora};
    Snapshot snapshot = snapshot_take(arena, &project->cache, project->settings, records,
                                      project->plain_files, options);
    snapshot.styles = styles_make(arena, &snapshot);
    return snapshot;
}

Snapshot project_look(const Project *project, Arena *arena, const Record *const *records) {
    const Record **legible =
        arena_copy(arena, records, project_file_count(project) * sizeof(Record *));
    for (size_t i = 0; i < project_count(project); i++) {
        const Document *document = &records[i]->document;
        SpliceList quotes;
        if (document_is_broken(document) &&
            requote(arena, document->text, &document->frontmatter, &quotes))
            legible[i] = project_read_again(project, arena, records[i],
                                            splices_apply(arena, document->text, quotes));
    }
    return project_snapshot(project, arena, legible);
}
