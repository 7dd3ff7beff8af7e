#include "base/path.h"
#include "config/madr_lint_names.h"
#include "engine/diagnose.h"
#include "engine/live_state.h"
#include "git/git.h"
#include "os/clock.h"

/* A file's times come from a clock that is a tick behind, or on some file systems two seconds. */
enum { SECOND = NANOSECONDS_A_SECOND, TICK = SECOND / 50, COARSE_TICK = 2 * SECOND };

static Stamp stamp_of(Str path) {
    FileInfo info = file_target_info(path);
    return (Stamp){path, info.inode, info.changed};
}

static void add(Stamps *stamps, const Workspace *workspace, Str path) {
    Stamp stamp = stamp_of(path_join(workspace->arena, workspace->root, path));
    uint64_t tick = stamp.changed % SECOND ? TICK : COARSE_TICK;
    stamps->in_doubt |= stamp.changed + tick >= stamps->begun && stamp.changed <= clock_now();
    PUSH(workspace->arena, &stamps->stamps, stamp);
}

/* A folder's stamp shows the files that come and go in it. */
static void add_folders(Stamps *stamps, const Workspace *workspace, Map *seen, Str folder) {
    for (; map_add(seen, folder); folder = path_folder(folder))
        add(stamps, workspace, folder);
}

Stamps stamps_begin(void) {
    return (Stamps){clock_now()};
}

void stamps_take(Stamps *stamps, const Project *project) {
    static const char *const SETTINGS[] = {CONFIG_NAME,        BASELINE_NAME, MADR_LINT_CONFIG,
                                           MADR_LINT_BASELINE, ".adr-dir",    ".log4brains.yml"};
    const Workspace *workspace = project->workspace;
    EACH_IN (const char *const, name, SETTINGS)
        add(stamps, workspace, str_of(*name));
    if (project->request->config.len)
        add(stamps, workspace, project->request->config);
    Str index = git_index_file((Git){workspace->arena, workspace->root});
    if (index.len) /* What git tracks, and has seen renamed, decides what a link means. */
        add(stamps, workspace, index);
    Arena scratch = {0};
    Map seen = {.arena = &scratch};
    add_folders(stamps, workspace, &seen, (Str){0});
    EACH (const Str, folder, workspace->catalog.collections)
        add_folders(stamps, workspace, &seen, *folder);
    EACH (const Identity, identity, workspace->catalog.identities)
        add_folders(stamps, workspace, &seen, identity->folder);
    arena_free(&scratch);
}

/* A file that was new when it was read may have been saved again within the same tick. */
static bool has_same_text(Str root, File *file) {
    Arena scratch = {0};
    FileContent content;
    bool same = file_load(&scratch, root, file->path, FILE_MAX_BYTES, &content, NULL) &&
                str_hash(content.text) == file->content.stamp.hash;
    if (same)
        file->content.stamp.hash = content.stamp.hash;
    arena_free(&scratch);
    return same;
}

static bool file_holds(Str root, File *file) {
    FileStamp then = file->content.stamp;
    Arena scratch = {0};
    FileInfo info = file_target_info(path_join(&scratch, root, file->path));
    arena_free(&scratch);
    return info.size == then.size && info.inode == then.inode && info.modified == then.modified &&
           (!then.hash || has_same_text(root, file));
}

/* Costs one system call for each file that is not open. */
static bool stamps_hold(const Stamps *stamps, FileStore *files) {
    if (stamps->in_doubt)
        return false;
    EACH (const Stamp, then, stamps->stamps) {
        Stamp stamp = stamp_of(then->path);
        if (stamp.inode != then->inode || stamp.changed != then->changed)
            return false;
    }
    bool holds = true;
    for (FileId id = 0; holds && id < files->files.count; id++)
        holds = files_buffer_of(files, id) || file_holds(files->root, &files->files.items[id]);
    return holds;
}

/* What the session's caches may gain, as a share of it and in bytes, before it is loaded afresh. */
enum { GROWTH_DIVISOR = 8, GROWTH_FLOOR = 256 * 1024 };

Str live_root_of(Arena *arena, Str directory, Str path) {
    Whereabouts where = {directory};
    PUSH(arena, &where.paths, path);
    PUSH(arena, &where.buffers, (Buffer){path});
    WorkspaceList workspaces;
    return roots_open(arena, where, &workspaces, NULL) ? workspaces.items[0].root : (Str){0};
}

static bool reads_any_file(const Live *live) {
    Session *session = live_start_run(live, (StrList){0});
    bool reads =
        session_open(session) && rule_set_reads_any_file(&session->roots.items->project.rules);
    adrfix_free(session);
    return reads;
}

Live *live_new(const adrfix *options, Str root) {
    Live *live = allocated(calloc(1, sizeof *live));
    live->options = &options->request;
    live->root = str_copy(&live->arena, root);
    live->reads_any_file = reads_any_file(live);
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

static Check run_rules(const Project *project, Verdicts *verdicts) {
    verdicts->snapshot = project_snapshot(project, &verdicts->arena, project->records);
    Check check = diagnose_start(project, &verdicts->arena, &verdicts->snapshot,
                                 NEW_ARRAY(&verdicts->arena, Refusal, project_file_count(project)));
    diagnose_narrow(&check);
    EACH_IN (const Stage, stage, STAGES)
        diagnose_stage(project, &check, *stage);
    return check;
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
        bool is_broken =
            held->file < project_count(project) && record_is_broken(project->records[held->file]);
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
        bool waits = any_broken &&
                     !((*at)->file < project_count(project) &&
                       record_is_broken(project->records[(*at)->file])) &&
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
        Check done = run_rules(project, &now);
        if (live->settled_bytes && diagnose_held_words(project, &done).reader) {
            arena_free(&now.arena);
            return false;
        }
        list_findings(live, project, done.diagnostics, &now);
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

bool live_takes(const Live *live, Str path) {
    return live->reads_any_file || name_is_markdown(path);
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
    if (live->is_stale)
        live->reads_any_file = reads_any_file(live);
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

FileId live_file(const Live *live, Str path) {
    EACH (const Held, held, live->held)
        if (live_project(live) && str_equal(held->open.path, path))
            return held->file;
    return NOT_FOUND;
}

Str live_path(const Live *live, Arena *arena, FileId file) {
    const FileStore *files = &live_project(live)->workspace->files;
    const Buffer *buffer = files_buffer_of(files, file);
    return path_join(arena, files->root, buffer ? buffer->path : files_get(files, file)->real_path);
}

Str live_text(const Live *live, FileId file) {
    return files_get(&live_project(live)->workspace->files, file)->content.text;
}

const Buffer *live_buffer(const Workspace *workspace, Arena *scratch, Str real_path) {
    const Buffer *own = files_buffer(&workspace->files, real_path);
    Str path = path_join(scratch, workspace->root, real_path);
    Str real;
    EACH (const Buffer, buffer, workspace->files.buffers)
        if (!own &&
            file_real_path(scratch, path_join(scratch, workspace->root, buffer->path), &real,
                           NULL) &&
            str_equal(real, path))
            return buffer;
    return own;
}

void live_add_patches(const Transaction *transaction, Arena *arena, PatchList *patches) {
    const Workspace *workspace = transaction->project->workspace;
    FileChangeList changes = transaction_changes(transaction);
    EACH (const FileChange, change, changes) {
        const Buffer *buffer = live_buffer(workspace, arena, change_source(change));
        Str path = buffer ? buffer->path : change_source(change);
        if (change->splices.count)
            PUSH(arena, patches,
                 (Patch){path_join(arena, workspace->root, path), str_copy(arena, change->old.text),
                         splices_copy(arena, change->splices)});
    }
}

PatchList live_fix(const Live *live, Arena *arena, const Diagnostic *finding) {
    const Workspace *workspace = live_project(live)->workspace;
    PatchList patches = {0};
    EACH (const Operation, operation, finding->fix)
        if (!workspace_may_write(workspace,
                                 files_get(&workspace->files, operation->file)->real_path))
            return patches;
    Arena scratch = {0};
    Transaction transaction = transaction_begin(&scratch, live_project(live), *live_snapshot(live));
    Diagnostic *fix = arena_copy(&scratch, finding, sizeof *finding);
    if (!transaction_fix(&transaction, &scratch, (DiagnosticList){&fix, 1}).count &&
        !transaction_verify(&transaction).count)
        live_add_patches(&transaction, arena, &patches);
    arena_free(&scratch);
    return patches;
}

/* A run of its own, so that it is the command's very plan. */
bool live_fix_all(const Live *live, Arena *arena, Str path, PatchList *patches, Error *error) {
    Session *session = live_start_run(live, (StrList){&path, 1});
    bool ok = (session_plan(session) && run_check_writable(session)) ||
              error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    *patches = (PatchList){0};
    if (ok)
        live_add_patches(&session->roots.items->plan.transaction, arena, patches);
    adrfix_free(session);
    return ok;
}
