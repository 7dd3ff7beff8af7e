#include "base/path.h"
#include "engine/diagnose.h"
#include "engine/live_state.h"

/* What the session's caches may gain, as a share of it and in bytes, before it is loaded afresh. */
enum { GROWTH_DIVISOR = 8, GROWTH_FLOOR = 256 * 1024 };

Str live_root_of(Arena *arena, Str directory, Str path) {
    Whereabouts where = {directory};
    PUSH(arena, &where.paths, path);
    PUSH(arena, &where.buffers, (Buffer){path});
    WorkspaceList workspaces;
    return roots_open(arena, where, &workspaces, NULL) ? workspaces.items[0].root : (Str){0};
}

Live *live_new(const adrfix *options, Str root) {
    Live *live = allocated(calloc(1, sizeof *live));
    live->options = &options->request;
    live->root = str_copy(&live->arena, root);
    return live;
}

static void drop_files(Live *live) {
    adrfix_free(live->session);
    live->session = NULL;
    EACH (Held, held, live->held)
        arena_free(&held->arena);
    arena_free(&live->arena);
}

void live_free(Live *live) {
    drop_files(live);
    arena_free(&live->verdicts.arena);
    free(live);
}

Str live_root(const Live *live) {
    return live->root;
}

static bool holds_the_same(const Live *live, OpenFiles files) {
    bool same = live->held.count == files.count;
    for (size_t i = 0; same && i < files.count; i++)
        same = str_equal(live->held.items[i].open.path, files.items[i].path);
    return same;
}

static void hold_afresh(Live *live, OpenFiles files) {
    Arena arena = {0};
    Str root = str_copy(&arena, live->root);
    drop_files(live);
    live->arena = arena;
    live->root = root;
    live->held.items = NEW_ARRAY(&live->arena, Held, files.count);
    live->held.count = files.count;
    for (size_t i = 0; i < files.count; i++) {
        Held *held = &live->held.items[i];
        held->open = (OpenFile){str_copy(&live->arena, files.items[i].path),
                                str_copy(&held->arena, files.items[i].text), files.items[i].serial};
    }
    live->is_stale = true;
}

static void take_text(Live *live, Held *held, const OpenFile *file) {
    Arena replaced = held->arena;
    held->arena = (Arena){0};
    held->is_edited = held->open.serial != file->serial;
    held->open = (OpenFile){held->open.path, str_copy(&held->arena, file->text), file->serial};
    live->is_stale = live->is_stale || !live_reread(live, held);
    arena_free(&replaced);
}

static DiagnosticList run_rules(const Project *project, Verdicts *verdicts) {
    verdicts->snapshot = project_snapshot(project, &verdicts->arena, project->records);
    Check check = diagnose_start(project, &verdicts->arena, &verdicts->snapshot,
                                 NEW_ARRAY(&verdicts->arena, Refusal, project_file_count(project)));
    diagnose_narrow(&check);
    EACH_IN (const Stage, stage, STAGES)
        diagnose_stage(project, &check, *stage);
    return check.diagnostics;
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

/* Half-typed YAML hides what a record states, and others may lean on that: for their successor, or
 * for the votes that chose the profile. What they gain by such an edit waits until it parses. */
static void list_findings(const Live *live, const Project *project, DiagnosticList diagnostics,
                          Verdicts *now) {
    bool any_broken = false;
    bool any_edited = false;
    bool edited_legible = false;
    EACH (const Held, held, live->held) {
        bool is_broken = held->file != NOT_FOUND && record_is_broken(project->records[held->file]);
        any_broken |= is_broken;
        any_edited |= held->is_edited;
        edited_legible |= held->is_edited && !is_broken;
    }
    const FileStore *files = &project->workspace->files;
    EACH (Diagnostic *const, at, diagnostics) {
        if (!(*at)->in_scope)
            continue;
        uint64_t fingerprint = diagnostic_fingerprint(*at, files_get(files, (*at)->file)->path);
        Str name = str_format(&now->arena, "%llx", (unsigned long long)fingerprint);
        bool waits = any_broken && !record_is_broken(project->records[(*at)->file]) &&
                     (map_get(&live->verdicts.withheld, name) ||
                      (any_edited && !edited_legible && !map_get(&live->verdicts.shown, name)));
        map_add(waits ? &now->withheld : &now->shown, name);
        if (!waits)
            PUSH(&now->arena, &now->findings, *at);
    }
    SORT(now->findings, compare_places);
}

static size_t bytes_in_use(const Live *live) {
    return live->session->arena.reserved - live->session->arena.left;
}

/* False if what was loaded no longer serves; a root that has just been loaded always does. */
static bool check(Live *live) {
    const Project *project = live_project(live);
    Verdicts now = {0};
    now.shown.arena = now.withheld.arena = &now.arena;
    if (project) {
        DiagnosticList diagnostics = run_rules(project, &now);
        if (live->settled_bytes && (live_meets_reader(live, diagnostics) ||
                                    !files_check(&project->workspace->files, NULL))) {
            arena_free(&now.arena);
            return false;
        }
        list_findings(live, project, diagnostics, &now);
        live->settled_bytes = live->settled_bytes ? live->settled_bytes : bytes_in_use(live);
    }
    arena_free(&live->verdicts.arena);
    live->verdicts = now;
    return true;
}

static bool has_outgrown(const Live *live) {
    return bytes_in_use(live) >
           live->settled_bytes + live->settled_bytes / GROWTH_DIVISOR + GROWTH_FLOOR;
}

bool live_update(Live *live, OpenFiles files) {
    if (!holds_the_same(live, files))
        hold_afresh(live, files);
    bool changed = live->is_stale;
    for (size_t i = 0; i < files.count; i++) {
        Held *held = &live->held.items[i];
        held->is_edited = false;
        if (held->open.serial == files.items[i].serial && !live->doubts_links)
            continue;
        take_text(live, held, &files.items[i]);
        changed = true;
    }
    live->doubts_links = false;
    if (changed && (live->is_stale || has_outgrown(live) || !check(live))) {
        live_load(live);
        check(live);
    }
    return changed;
}

void live_look_at_disk(Live *live) {
    const Project *project = live_project(live);
    live->is_stale =
        live->is_stale || !project || !stamps_hold(&live->stamps, &project->workspace->files);
    live->doubts_links = true;
}

Str live_error(const Live *live) {
    return live->session ? str_of(adrfix_error(live->session)) : (Str){0};
}

const Snapshot *live_snapshot(const Live *live) {
    return live_project(live) ? &live->verdicts.snapshot : NULL;
}

DiagnosticList live_findings(const Live *live) {
    return live->verdicts.findings;
}

const Record *live_record(const Live *live, Str path) {
    const Project *project = live_project(live);
    EACH (const Held, held, live->held)
        if (project && held->file != NOT_FOUND && str_equal(held->open.path, path))
            return project->records[held->file];
    return NULL;
}

Str live_path_in(const Workspace *workspace, Arena *arena, FileId file) {
    const Buffer *buffer = files_buffer_of(&workspace->files, file);
    return path_join(arena, workspace->root,
                     buffer ? buffer->path : files_get(&workspace->files, file)->real_path);
}

Str live_path(const Live *live, Arena *arena, FileId file) {
    return live_path_in(live_project(live)->workspace, arena, file);
}

Str live_text(const Live *live, FileId file) {
    return files_get(&live_project(live)->workspace->files, file)->kept.text;
}
