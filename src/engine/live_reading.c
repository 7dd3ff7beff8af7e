/* Reads a live root, or one edited file of it, with the result that a new run would have. */
#include "base/path.h"
#include "discovery/evidence.h"
#include "engine/live_state.h"
#include "engine/reading.h"
#include "record/page.h"

Project project_in_arena(const Project *project, Workspace *copy, Arena *arena) {
    *copy = *project->workspace;
    copy->arena = arena;
    Project borrowed = *project;
    borrowed.workspace = borrowed.cache.workspace = copy;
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
    if (!name_is_markdown(held->open.path))
        return 0;
    Arena scratch = {0};
    Str path = path_relative(&scratch, workspace->root, held->open.path);
    Identity page = page_identity(path);
    bool may_be_page = !is_record && held->open.text.len;
    bool matters = may_be_page && page_matters(&page, held->open.text, &workspace->catalog);
    uint64_t bearing = 4 * (uint64_t)evidence_relied_on(workspace, project->settings, path) +
                       may_be_page + matters;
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

static bool read_project(Live *live, Project *project, Error *error) {
    if (!project_read_baseline(project, error) || !project_read(project, error))
        return false;
    reading_add_plain_files(project);
    /* Only a plan shows whether a script holds words that a fix would replace. */
    if (project->settings->detected) {
        Plan plan;
        session_plan_project(project, &plan);
        plan_free(&plan);
    }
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

/* Into the held file's arena; left to the rules, each edit would leave one in the session's. */
static void read_decision(const Project *project, Held *held) {
    Workspace workspace;
    Project own = project_in_arena(project, &workspace, &held->arena);
    own.cache.prose[held->file] = (Prose){0};
    snapshot_decision(&(Snapshot){&own.cache}, project->records[held->file]);
}

static bool reread_record(Project *project, Held *held) {
    const Record *old = project->records[held->file];
    const Record *record = project->records[held->file] =
        project_read_again(project, &held->arena, old, held->open.text);
    read_decision(project, held);
    return states_the_same(old, record) || project_style_holds(project);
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
    files->files.items[held->file].content = (FileContent){text, {.size = text.len}};
    if (held->file < project_count(project))
        return reread_record(project, held);
    const Record **page = &project->records[held->file];
    if (*page)
        *page = project_read_again(project, &held->arena, *page, text);
    else
        project->plain_files.items[held->file - (files->files.count - project->plain_files.count)] =
            plain_text_read(&held->arena, project_file(project, held->file)->path, text);
    return true;
}
