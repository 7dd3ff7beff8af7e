/* Reads a live root, or one edited file of it, with the result that a new run would have. */
#include "base/path.h"
#include "engine/discovery.h"
#include "engine/house.h"
#include "engine/live_state.h"
#include "engine/madr_lint.h"
#include "record/page.h"

Project project_in_arena(const Project *project, Workspace *copy, Arena *arena) {
    *copy = *project->workspace;
    copy->arena = arena;
    Project borrowed = *project;
    borrowed.workspace = borrowed.backdrop.workspace = copy;
    return borrowed;
}

bool run_settle_options(adrfix *run) {
    Request *request = &run->request;
    Settings settings = settings_default();
    RuleSet rules;
    size_t profile = 0;
    Str directory = path_or_dot(request->where.directory);
    if (!(file_real_path(&run->arena, directory, &directory, NULL) ||
          error_from_errno(&run->error, "enter", request->where.directory)) ||
        (request->profile.len &&
         !choices_find(PROFILES, request->profile, "profile", &profile, &run->error)) ||
        !rule_set_make(&rules, &settings, &request->rules, &run->error))
        return session_fail(run);
    if (request->config.len)
        request->config = path_join(&run->arena, directory, request->config);
    return true;
}

Session *live_start_run(const Live *live, StrList paths) {
    Session *session = adrfix_new();
    session->request = *live->options;
    session->request.progress = (Progress){0};
    session->request.where = (Whereabouts){live->root, paths};
    FREEZE(&session->arena, &session->request.where.paths);
    EACH (const Held, held, live->held)
        PUSH(&session->arena, &session->request.where.buffers,
             (Buffer){held->open.path, held->open.text});
    return session;
}

/* What a text contributes to the choice of the files that are read: whether it is worth reading as
 * a page, and what it tells the search for collections. */
static uint64_t bearing_of(const Project *project, const Held *held) {
    const Workspace *workspace = project->workspace;
    bool is_record = held->file < project_count(project);
    if (is_record && workspace->finds.count == 0)
        return 0;
    Arena scratch = {0};
    Str path = path_relative(&scratch, workspace->root, held->open.path);
    Identity page = page_identity(path);
    bool may_be_page = !is_record && held->open.text.len;
    bool matters = may_be_page && page_matters(&page, held->open.text, &workspace->catalog);
    uint64_t bearing = 4 * (uint64_t)discovery_testimony(project, path) + may_be_page + matters;
    arena_free(&scratch);
    return bearing;
}

static void find_held_files(Live *live, const Project *project) {
    const FileStore *files = &project->workspace->files;
    for (FileId file = files->files.count; file-- > 0;) {
        const Buffer *buffer = files_buffer_of(files, file);
        Held *held = buffer ? &live->held.items[buffer - files->buffers.items] : NULL;
        if (held) {
            held->file = file;
            held->file_count++;
        }
    }
    EACH (Held, held, live->held)
        held->bearing = bearing_of(project, held);
}

static const Record **plain_records(const Project *project) {
    Arena *arena = project->workspace->arena;
    const Record **plain =
        arena_copy(arena, project->records, project_file_count(project) * sizeof(Record *));
    for (size_t i = 0; i < project_count(project); i++) {
        Record model = *plain[i];
        model.settings = project->settings;
        if (plain[i]->settings != project->settings)
            plain[i] =
                project_read_again(project, arena, &model, model.document.text, model.unread);
    }
    return plain;
}

static bool read_project(Live *live, Project *project, Error *error) {
    if (!project_read_baseline(project, error) || !project_read(project, error))
        return false;
    /* Only a plan shows whether a script holds words that a fix would replace. */
    if (project->settings->detected) {
        Plan plan;
        Str held_words;
        house_plan(project, &plan, &held_words);
        plan_free(&plan);
    }
    live->plain = plain_records(project);
    find_held_files(live, project);
    stamps_take(&live->stamps, project);
    return rule_set_check(&project->rules, project->settings, error);
}

void live_load(Live *live) {
    adrfix_free(live->session);
    Arena scratch = {0};
    StrList paths = {0};
    EACH (Held, held, live->held) {
        PUSH(&scratch, &paths, held->open.path);
        held->file = NOT_FOUND;
        held->file_count = 0;
    }
    live->stamps = stamps_begin();
    live->settled_bytes = 0;
    live->is_stale = false;
    Session *session = live->session = live_start_run(live, paths);
    if (session_find(session) && !read_project(live, live_project(live), &session->error))
        session_fail(session);
    arena_free(&scratch);
}

static bool states_the_same(const Record *a, const Record *b) {
    Statements these = a->document.statements;
    Statements those = b->document.statements;
    if (record_is_broken(a) || record_is_broken(b) || these.count != those.count)
        return str_equal(a->document.text, b->document.text);
    for (size_t i = 0; i < these.count; i++)
        if (these.items[i].key != those.items[i].key ||
            !str_equal(str_span(a->document.text, statement_extent(&these.items[i])),
                       str_span(b->document.text, statement_extent(&those.items[i]))))
            return false;
    return true;
}

static bool dialects_equal(const Dialect *a, const Dialect *b) {
    bool equal = a->date_order == b->date_order && a->words.count == b->words.count;
    for (size_t i = 0; equal && i < a->words.count; i++)
        equal = str_equal(a->words.items[i], b->words.items[i]);
    return equal;
}

/* Whether the records still show the profile and the dialects that they are read with. */
static bool habits_hold(const Live *live, const Project *project) {
    if (project->minds_readers) /* The house style rests on trial plans, which any statement may
                                   tip. */
        return false;
    Arena scratch = {0};
    Workspace workspace;
    Project plain = project_in_arena(project, &workspace, &scratch);
    plain.records = live->plain;
    bool hold = true;
    if (project->settings->detected) {
        Detection now = project_detect(&plain, project_legible_records(&plain, &scratch));
        hold = str_equal(convention_describe(&scratch, now.convention),
                         convention_describe(&scratch, project->detection.convention));
    }
    if (project->settings->from_madr_lint && !str_is_set(project->request->profile)) {
        plain.settings = arena_copy(&scratch, project->settings, sizeof(Settings));
        madr_lint_learn_case(&plain);
        hold &= plain.settings->convention.status_case == project->settings->convention.status_case;
    }
    const Dialect *dialects =
        dialects_find(&scratch, &workspace.catalog, plain.records, project->settings);
    for (size_t i = 0; hold && i < workspace.catalog.collections.count; i++)
        hold = dialects_equal(&dialects[i], &project->dialects[i]);
    arena_free(&scratch);
    return hold;
}

/* Those of its collection's dialect, which an empty record was never given. */
static const Settings *settings_of(const Project *project, const Record *record) {
    for (size_t i = 0; record->document.text.len == 0 && i < project_count(project); i++)
        if (project->records[i]->document.text.len &&
            project->records[i]->identity->collection == record->identity->collection)
            return project->records[i]->settings;
    return record->settings;
}

/* Into the held file's arena; left to the rules, each edit would leave one in the session's. */
static void read_decision(const Project *project, Held *held) {
    Workspace workspace;
    Project own = project_in_arena(project, &workspace, &held->arena);
    own.backdrop.prose[held->file] = (Prose){0};
    snapshot_decision(&(Snapshot){&own.backdrop}, project->records[held->file]);
}

static bool reread_record(Live *live, Project *project, Held *held) {
    const Record *old = project->records[held->file];
    RecordSource source = {old->identity, held->open.text, .root = project_link_root(project)};
    const Record *plain =
        record_read(&held->arena, source, project->settings, &project->workspace->catalog);
    Record model = *plain;
    model.settings = settings_of(project, old);
    bool same = states_the_same(live->plain[held->file], plain);
    live->plain[held->file] = plain;
    project->records[held->file] = model.settings == plain->settings
                                       ? plain
                                       : project_read_again(project, &held->arena, &model,
                                                            plain->document.text, plain->unread);
    read_decision(project, held);
    return same || habits_hold(live, project);
}

bool live_reread(Live *live, Held *held) {
    Project *project = live_project(live);
    if (!project || held->file_count > 1)
        return false;
    FileStore *files = &project->workspace->files;
    Str text = files->buffers.items[held - live->held.items].text = held->open.text;
    if (held->bearing != bearing_of(project, held))
        return false;
    if (held->file == NOT_FOUND)
        return true;
    files->files.items[held->file].kept = (FileContent){text, {.size = text.len}};
    if (held->file < project_count(project))
        return reread_record(live, project, held);
    project->records[held->file] =
        project_read_again(project, &held->arena, project->records[held->file], text, 0);
    return true;
}

bool live_meets_reader(const Live *live, DiagnosticList diagnostics) {
    const Project *project = live_project(live);
    if (!project->settings->detected || project->minds_readers)
        return false;
    Plan plan = {0};
    Map seen[] = {{&plan.arena}, {&plan.arena}};
    EACH (Diagnostic *const, diagnostic, diagnostics) {
        Rewording rewording = (*diagnostic)->rewording;
        if (rewording.old_words.len && (*diagnostic)->fix.count &&
            map_add(&seen[rewording.is_reference_style], rewording.old_words))
            PUSH(&plan.arena, &plan.rewordings, rewording);
    }
    Workspace workspace;
    Project borrowed = project_in_arena(project, &workspace, &plan.arena);
    Str held_words;
    bool meets = house_find_reader(&borrowed, &plan, &held_words) != NULL;
    plan_free(&plan);
    return meets;
}
