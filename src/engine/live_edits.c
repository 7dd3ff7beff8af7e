/* The edits that an editor is offered: fixes, and links that are mended ahead of a move. */
#include "base/path.h"
#include "engine/live.h"
#include "engine/session.h"
#include "mention/follow.h"
#include "repo/tree.h"

/* The file's buffer, which may be open through a symbolic link; else NULL. */
static const Buffer *buffer_at(const Workspace *workspace, Arena *scratch, Str real_path) {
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

/* Its edits, in `arena`, with the paths under which the files are open. */
static void add_patches(const Transaction *transaction, Arena *arena, PatchList *patches) {
    const Workspace *workspace = transaction->project->workspace;
    FileChangeList changes = transaction_changes(transaction);
    EACH (const FileChange, change, changes) {
        const Buffer *buffer = buffer_at(workspace, arena, change_source(change));
        Str path = buffer ? buffer->path : change_source(change);
        if (change->splices.count)
            PUSH(arena, patches,
                 (Patch){path_join(arena, workspace->root, path), str_copy(arena, change->old.text),
                         splices_copy(arena, change->splices)});
    }
}

PatchList live_fix(const Live *live, Arena *arena, const Diagnostic *finding) {
    const Project *project = &live->run->roots.items->project;
    const Workspace *workspace = project->workspace;
    PatchList patches = {0};
    EACH (const Operation, operation, finding->fix)
        if (!workspace_may_write(workspace,
                                 files_get(&workspace->files, operation->file)->real_path))
            return patches;
    Arena scratch = {0};
    Transaction transaction = transaction_begin(&scratch, project, *live->checked.snapshot);
    Diagnostic *fix = arena_copy(&scratch, finding, sizeof *finding);
    if (!transaction_fix(&transaction, &scratch, (DiagnosticList){&fix, 1}).count &&
        !transaction_verify_demands(&transaction).count)
        add_patches(&transaction, arena, &patches);
    arena_free(&scratch);
    return patches;
}

/* A run of its own, so that it is the command's very plan. */
bool live_fix_all(const Live *live, Arena *arena, Str path, PatchList *patches, Error *error) {
    Session *session = live_start_run(live, (StrList){&path, 1});
    bool ok = (adrfix_plan(session) && run_check_writable(session)) ||
              error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    *patches = (PatchList){0};
    if (ok)
        add_patches(&session->roots.items->plan.transaction, arena, patches);
    adrfix_free(session);
    return ok;
}

/* `own` is the file's real path. */
static void follow_in_text(Transaction *transaction, const Moves *moves, const Record *record,
                           Str own, Str text) {
    const Project *project = transaction->project;
    const Workspace *workspace = project->workspace;
    Arena scratch = {0};
    Str path = record ? record->identity->path : own;
    if (text.len <= FILE_MAX_BYTES && moves_may_touch(moves, &scratch, path, text) &&
        workspace_may_write(workspace, own)) {
        TextFile *file = text_file_make(moves->names, &scratch, path, text, record);
        SpliceList splices =
            record || !file->is_foreign ? moves_follow(moves, file, NULL).splices : (SpliceList){0};
        if (splices.count)
            transaction_follow(transaction, own, (FileContent){str_copy(workspace->arena, text)},
                               splices_copy(workspace->arena, splices));
    }
    arena_free(&scratch);
}

static void follow_in_page(Transaction *transaction, const Moves *moves, Str page) {
    const Workspace *workspace = transaction->project->workspace;
    Arena scratch = {0};
    Str path = path_join(&scratch, workspace->root, page);
    const Buffer *buffer = buffer_at(workspace, &scratch, page);
    Str text = buffer ? buffer->text : (Str){0};
    Str real;
    /* A page that is a symbolic link is mended once, as its target. */
    if ((!file_real_path(&scratch, path, &real, NULL) || str_equal(real, path)) &&
        (buffer || file_read(&scratch, path, FILE_MAX_BYTES, &text, NULL)))
        follow_in_text(transaction, moves, NULL, page, text);
    arena_free(&scratch);
}

static void follow_in_files(Transaction *transaction, const Moves *moves) {
    const Project *project = transaction->project;
    Workspace *workspace = project->workspace;
    Map seen = {.arena = workspace->arena};
    for (FileId id = 0; id < project_count(project); id++) {
        const File *file = files_get(&workspace->files, id);
        const Record *record = project->records[id];
        map_add(&seen, file->path);
        map_add(&seen, file->real_path);
        follow_in_text(transaction, moves, record, file->real_path, record->document.text);
    }
    StrList paths = workspace_tree(workspace);
    FREEZE(workspace->arena, &paths);
    EACH (const Buffer, buffer, workspace->files.buffers)
        PUSH(workspace->arena, &paths, buffer->path);
    EACH (const Str, path, paths)
        if (name_is_markdown(*path) && map_add(&seen, *path))
            follow_in_page(transaction, moves, *path);
}

/* The editor renames in any case. So a file whose edits are flawed is left as it is, and a
 * reference that no edit keeps gets a warning. */
static bool relink_project(Project *project, Relocations wanted, Arena *arena, PatchList *patches,
                           StrList *warnings, Error *error) {
    Workspace *workspace = project->workspace;
    if (!project_read(project, error))
        return false;
    Transaction transaction = transaction_begin(
        workspace->arena, project, project_snapshot(project, workspace->arena, project->records));
    Moves moves = {
        names_make(workspace, project->settings, project->records, workspace_tree(workspace))};
    EACH (const Relocation, move, wanted) {
        transaction_rename(&transaction, move->from, move->to);
        moves_add(&moves, move->from, move->to);
    }
    follow_in_files(&transaction, &moves);
    FlawList flaws = transaction_verify(&transaction);
    EACH (const Flaw, flaw, flaws) {
        bool is_left = flaw->kind == FLAW_MISREAD || flaw->kind == FLAW_PROTECTED;
        if (is_left)
            transaction_leave(&transaction, flaw);
        PUSH(arena, warnings,
             CONCAT(arena, path_join(arena, workspace->root, flaw->path), STR(": "), flaw->reason,
                    is_left ? STR(", so adrfix leaves its links as they are") : STR("")));
    }
    add_patches(&transaction, arena, patches);
    return true;
}

/* The files that a hook would pass, so that the same collections are found. */
static StrList paths_to_name(const Live *live, Arena *arena, Relocations moves) {
    StrList paths = live->run ? live->run->request.where.paths : (StrList){0};
    FREEZE(arena, &paths);
    EACH (const Relocation, move, moves) {
        Str from = path_join(arena, live->root, move->from);
        StrList below = {0};
        if (file_is_regular(from))
            PUSH(arena, &paths, from);
        else if (file_is_folder(from) && tree_list(arena, from, &below, NULL))
            EACH (const Str, path, below) {
                Str file = path_join(arena, from, *path);
                if (name_is_markdown(file) && file_is_regular(file))
                    PUSH(arena, &paths, file);
            }
    }
    return paths;
}

bool live_relink(const Live *live, Arena *arena, Relocations moves, PatchList *patches,
                 StrList *warnings, Error *error) {
    Relocations inside = {0};
    EACH (const Relocation, move, moves)
        if (path_within(move->from, live->root) && path_within(move->to, live->root) &&
            !str_equal(move->from, live->root))
            PUSH(arena, &inside,
                 (Relocation){path_relative(arena, live->root, move->from),
                              path_relative(arena, live->root, move->to)});
    if (inside.count == 0)
        return true;
    Session *session = live_start_run(live, paths_to_name(live, arena, inside));
    session->request.only_looks = true;
    bool ok = session_find(session);
    EACH (RootPlan, root_plan, session->roots)
        if (ok && project_count(&root_plan->project) &&
            str_equal(root_plan->project.workspace->root, live->root))
            ok = relink_project(&root_plan->project, inside, arena, patches, warnings,
                                &session->error);
    ok = ok || session->error.code == ERROR_NO_RECORDS ||
         error_set(error, session->error.code, "%.*s", FMT(session->error.message));
    adrfix_free(session);
    return ok;
}
