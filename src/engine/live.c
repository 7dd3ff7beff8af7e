#include "engine/live.h"

#include "base/path.h"
#include "discovery/evidence.h"
#include "engine/session.h"
#include "git/git.h"
#include "mention/relink.h"
#include "os/clock.h"
#include "record/page.h"

typedef struct {
    Arena arena; /* its text and, once edited, all that was read from that */
    OpenFile open;
    FileId file;      /* NOT_FOUND if it is not in the file store */
    bool has_aliases; /* through symbolic links, it is there twice */
    uint64_t bearing; /* see bearing_of */
} Held;

/* Tells whether the disk still holds what the root was read from. */
typedef struct {
    Str path;
    uint64_t inode; /* 0 if there is no such file */
    uint64_t changed;
} Stamp;

/* The root as it was loaded, and edited since. */
struct Loaded {
    Arena arena; /* the list of open files */
    VEC(Held) held;
    uint64_t begun;
    VEC(Stamp) stamps;
    bool in_doubt;        /* a stamp changed about when its file was read */
    size_t settled_bytes; /* of the session's arena, after its first check */
};

/* NULL if the root could not be read. */
static Project *project_of(const Live *live) {
    Session *session = live->run;
    return session && session->state != SESSION_FAILED ? &session->roots.items->project : NULL;
}

static void stamp(Loaded *loaded, const Workspace *workspace, Str path) {
    /* A file's times come from a clock that is a tick behind, or on some file systems two seconds.
     */
    enum { SECOND = NANOSECONDS_A_SECOND, TICK = SECOND / 50, COARSE_TICK = 2 * SECOND };
    path = path_join(&loaded->arena, workspace->root, path);
    FileInfo info = file_target_info(path);
    uint64_t tick = info.changed % SECOND ? TICK : COARSE_TICK;
    loaded->in_doubt |= info.changed + tick >= loaded->begun && info.changed <= clock_now();
    PUSH(&loaded->arena, &loaded->stamps, (Stamp){path, info.inode, info.changed});
}

/* A folder's stamp shows the files that come and go in it. */
static void stamp_folders(Loaded *loaded, const Workspace *workspace, Map *seen, Str folder) {
    for (; map_add(seen, folder); folder = path_folder(folder))
        stamp(loaded, workspace, folder);
}

static void take_stamps(Loaded *loaded, const Project *project) {
    static const char *const SETTINGS[] = {CONFIG_NAME,        BASELINE_NAME, MADR_LINT_CONFIG,
                                           MADR_LINT_BASELINE, ".adr-dir",    ".log4brains.yml"};
    const Workspace *workspace = project->workspace;
    EACH_IN (const char *const, name, SETTINGS)
        stamp(loaded, workspace, str_of(*name));
    if (project->request->config.len)
        stamp(loaded, workspace, project->request->config);
    Str index = git_index_file((Git){workspace->arena, workspace->root});
    if (index.len) /* What git tracks, and has seen renamed, decides what a link means. */
        stamp(loaded, workspace, index);
    Arena scratch = {0};
    Map seen = {.arena = &scratch};
    stamp_folders(loaded, workspace, &seen, (Str){0});
    EACH (const Str, folder, workspace->catalog.collections)
        stamp_folders(loaded, workspace, &seen, *folder);
    EACH (const Identity, identity, workspace->catalog.identities)
        stamp_folders(loaded, workspace, &seen, identity->folder);
    for (FileId file = 0; file < project_file_count(project); file++)
        if (!files_buffer_of(&workspace->files, file))
            stamp(loaded, workspace, project_file(project, file)->path);
    arena_free(&scratch);
}

static bool stamps_hold(const Loaded *loaded) {
    EACH (const Stamp, then, loaded->stamps) {
        FileInfo now = file_target_info(then->path);
        if (loaded->in_doubt || now.inode != then->inode || now.changed != then->changed)
            return false;
    }
    return true;
}

/* What a text contributes to the choice of the files that are read: whether it is worth reading as
 * a page or for a dead path, and what it tells the search for collections. */
static uint64_t bearing_of(const Project *project, const Held *held) {
    const Workspace *workspace = project->workspace;
    bool is_record = held->file < project_count(project);
    Arena scratch = {0};
    Str path = path_relative(&scratch, workspace->root, held->open.path);
    Identity page = page_identity(path);
    bool may_be_page = !is_record && name_is_markdown(path) && held->open.text.len;
    bool matters =
        may_be_page && page_matters(&page, held->open.text, &workspace->catalog, workspace->root);
    bool has_dead_path =
        !is_record && !matters && dead_paths_may_be_in(workspace, path, held->open.text);
    uint64_t evidence =
        name_is_markdown(path) ? evidence_relied_on(workspace, project->settings, path) : 0;
    arena_free(&scratch);
    return evidence << 3 | (has_dead_path ? 4U : 0) | (matters ? 2U : 0) | may_be_page;
}

static void unload(Live *live) {
    Loaded *loaded = live->loaded;
    adrfix_free(live->run);
    EACH (Held, held, loaded->held)
        arena_free(&held->arena);
    arena_free(&loaded->arena);
}

static void load(Live *live, OpenFiles files) {
    Loaded *loaded = live->loaded;
    unload(live);
    *loaded = (Loaded){.begun = clock_now()};
    live->is_stale = false;
    StrList paths = {0};
    EACH (const OpenFile, file, files) {
        Held held = {.open = {str_copy(&loaded->arena, file->path), .serial = file->serial},
                     .file = NOT_FOUND};
        held.open.text = str_copy(&held.arena, file->text);
        PUSH(&loaded->arena, &loaded->held, held);
        PUSH(&loaded->arena, &paths, held.open.path);
    }
    Session *session = live->run = live_start_run(live, paths);
    Project *project = session_find(session) ? project_of(live) : NULL;
    if (!project || !project_read_all(project, &session->error)) {
        session_fail(session);
        return;
    }
    /* Only a plan shows whether a script holds words that a fix would replace. */
    Plan plan = {0};
    if (project->settings->detected)
        plan_make(project, &plan);
    plan_free(&plan);
    const FileStore *store = &project->workspace->files;
    for (FileId file = store->files.count; file-- > 0;) {
        const Buffer *buffer = files_buffer_of(store, file);
        Held *held = buffer ? &loaded->held.items[buffer - store->buffers.items] : NULL;
        if (held) {
            held->has_aliases = held->file != NOT_FOUND;
            held->file = file;
        }
    }
    EACH (Held, held, loaded->held)
        held->bearing = bearing_of(project, held);
    take_stamps(loaded, project);
    if (!rule_set_check(&project->rules, project->settings, &session->error))
        session_fail(session);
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

/* Puts the file's new text in the place of its old one, which must still be there. False if the
 * result could differ from a new run's, and the root must be loaded. */
static bool reread(Project *project, Held *held, Buffer *buffer) {
    Str text = buffer->text = held->open.text;
    FileId file = held->file;
    if (held->has_aliases || held->bearing != bearing_of(project, held))
        return false;
    if (file == NOT_FOUND)
        return true;
    File *stored = &project->workspace->files.files.items[file];
    stored->content = (FileContent){text, {.size = text.len}};
    stored->paths_hold = false;
    const Record *old = project->records[file];
    if (!old) {
        FileId first = project_file_count(project) - project->plain_files.count;
        project->plain_files.items[file - first] =
            plain_text_read(&held->arena, project_file(project, file)->path, text);
        return true;
    }
    project->records[file] = project_read_again(project, &held->arena, old, text);
    if (file >= project_count(project))
        return true;
    project->cache.prose[file] = (Prose){0};
    return states_the_same(old, project->records[file]) || project_style_holds(project);
}

static bool take_text(Project *project, Held *held, size_t index, const OpenFile *file) {
    Arena replaced = held->arena;
    held->arena = (Arena){0};
    held->open = (OpenFile){held->open.path, str_copy(&held->arena, file->text), file->serial};
    bool ok = project && reread(project, held, &project->workspace->files.buffers.items[index]);
    arena_free(&replaced);
    return ok;
}

/* The records whose diagnostics can be in scope; see check_heeds. */
static const bool *find_heeded(Arena *arena, const Snapshot *snapshot) {
    bool *heeded = NEW_ARRAY(arena, bool, snapshot->count);
    EACH (Edge *const, edge, snapshot->graph.edges) {
        heeded[record_index((*edge)->from)] |=
            snapshot_selects(snapshot, record_index((*edge)->to));
        heeded[record_index((*edge)->to)] |=
            snapshot_selects(snapshot, record_index((*edge)->from));
    }
    for (FileId file = 0; file < snapshot->count; file++) {
        heeded[file] |= snapshot_selects(snapshot, file);
        /* Such a reference may mean any record, and uses up the suggestions of those after it. */
        EACH (const Relation, relation, snapshot->records[file]->relations)
            heeded[file] |= relation->reference.kind != REFERENCE_RESOLVED;
    }
    return heeded;
}

static int compare_places(const void *left, const void *right) {
    const Diagnostic *a = *(Diagnostic *const *)left;
    const Diagnostic *b = *(Diagnostic *const *)right;
    if (a->file != b->file)
        return COMPARE(a->file, b->file);
    return a->spot.span.start != b->spot.span.start
               ? COMPARE(a->spot.span.start, b->spot.span.start)
               : str_compare(a->message, b->message);
}

static bool is_broken(const Project *project, FileId file) {
    return file < project_count(project) && record_is_broken(project->records[file]);
}

/* Half-typed YAML hides what a record states, and others may lean on that: for their successor, or
 * for the votes that chose the profile. What they gain by such an edit waits until it parses. */
static void list_findings(const Live *live, const bool *edited, DiagnosticList diagnostics,
                          LiveCheck *now) {
    const Project *project = project_of(live);
    bool any_broken = false;
    bool any_edited = false;
    bool edited_legible = false;
    for (size_t i = 0; i < live->loaded->held.count; i++) {
        bool broken = is_broken(project, live->loaded->held.items[i].file);
        any_broken |= broken;
        any_edited |= edited[i];
        edited_legible |= edited[i] && !broken;
    }
    EACH (Diagnostic *const, at, diagnostics) {
        if (!(*at)->in_scope)
            continue;
        Str name =
            diagnostic_fingerprint(&now->arena, *at, project_file(project, (*at)->file)->path, 0);
        bool waits = any_broken && !is_broken(project, (*at)->file) &&
                     (map_get(&live->checked.withheld, name) ||
                      (any_edited && !edited_legible && !map_get(&live->checked.shown, name)));
        map_add(waits ? &now->withheld : &now->shown, name);
        if (!waits)
            PUSH(&now->arena, &now->findings, *at);
    }
    SORT(now->findings, compare_places);
}

/* False if what was loaded no longer serves; a root that has just been loaded always does. */
static bool check(Live *live, const bool *edited) {
    /* What the session's caches may gain, as a share of it and in bytes. */
    enum { GROWTH_DIVISOR = 8, GROWTH_FLOOR = 256 * 1024 };
    const Project *project = project_of(live);
    LiveCheck now = {0};
    now.shown.arena = now.withheld.arena = &now.arena;
    if (project) {
        Snapshot snapshot = project_snapshot(project, &now.arena, project->records);
        now.snapshot = arena_copy(&now.arena, &snapshot, sizeof snapshot);
        Check done =
            diagnose(project, &now.arena, now.snapshot, find_heeded(&now.arena, now.snapshot));
        size_t settled = live->loaded->settled_bytes;
        size_t bytes = project->workspace->arena->reserved - project->workspace->arena->left;
        if (settled && (bytes > settled + settled / GROWTH_DIVISOR + GROWTH_FLOOR ||
                        diagnose_held_words(project, &done).reader)) {
            arena_free(&now.arena);
            return false;
        }
        list_findings(live, edited, done.diagnostics, &now);
        live->loaded->settled_bytes = settled ? settled : bytes;
    }
    arena_free(&live->checked.arena);
    live->checked = now;
    return true;
}

bool live_update(Live *live, OpenFiles files) {
    bool holds_the_same = live->loaded->held.count == files.count;
    for (size_t i = 0; holds_the_same && i < files.count; i++)
        holds_the_same = str_equal(live->loaded->held.items[i].open.path, files.items[i].path);
    bool must_load = live->is_stale || !holds_the_same;
    bool changed = must_load || live->doubts_links;
    Arena scratch = {0};
    bool *edited = NEW_ARRAY(&scratch, bool, files.count);
    for (size_t i = 0; holds_the_same && i < files.count; i++) {
        Held *held = &live->loaded->held.items[i];
        edited[i] = held->open.serial != files.items[i].serial;
        changed |= edited[i];
        if (!must_load && (edited[i] || live->doubts_links))
            must_load = !take_text(project_of(live), held, i, &files.items[i]);
    }
    live->doubts_links = false;
    if (changed && (must_load || !check(live, edited))) {
        load(live, files);
        check(live, edited);
    }
    arena_free(&scratch);
    return changed;
}

adrfix *live_start_run(const Live *live, StrList paths) {
    Session *session = adrfix_new();
    session->request = live->options->request;
    session->request.progress = (Progress){0};
    session->request.where = (Whereabouts){live->root, paths};
    FREEZE(&session->arena, &session->request.where.paths);
    EACH (const Held, held, live->loaded->held)
        PUSH(&session->arena, &session->request.where.buffers,
             (Buffer){held->open.path, held->open.text});
    return session;
}

Live *live_new(const adrfix *options, Str root) {
    Live *live = allocated(calloc(1, sizeof *live));
    live->options = options;
    live->loaded = NEW(&live->arena, Loaded);
    live->root = str_copy(&live->arena, root);
    return live;
}

void live_free(Live *live) {
    unload(live);
    arena_free(&live->checked.arena);
    arena_free(&live->arena);
    free(live);
}

void live_look_at_disk(Live *live) {
    live->is_stale = live->is_stale || !project_of(live) || !stamps_hold(live->loaded);
    live->doubts_links = true;
}

FileId live_file(const Live *live, Str path) {
    EACH (const Held, held, live->loaded->held)
        if (project_of(live) && str_equal(held->open.path, path))
            return held->file;
    return NOT_FOUND;
}

Str live_path(const Live *live, Arena *arena, FileId file) {
    const FileStore *files = &project_of(live)->workspace->files;
    const Buffer *buffer = files_buffer_of(files, file);
    return path_join(arena, files->root, buffer ? buffer->path : files_get(files, file)->real_path);
}
