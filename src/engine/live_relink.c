/* Mends links ahead of a move. Unlike a dead link's, their meaning is known: they still hold. */
#include "base/path.h"
#include "engine/live_state.h"
#include "mention/follow.h"
#include "repo/tree.h"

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
    const Buffer *buffer = live_buffer(workspace, &scratch, page);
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
            transaction_leave(&transaction, flaw->path);
        PUSH(arena, warnings,
             CONCAT(arena, path_join(arena, workspace->root, flaw->path), STR(": "), flaw->reason,
                    is_left ? STR(", so adrfix leaves its links as they are") : STR("")));
    }
    live_add_patches(&transaction, arena, patches);
    return true;
}

/* The files that a hook would pass, so that the same collections are found. */
static StrList paths_to_name(const Live *live, Arena *arena, Relocations moves) {
    StrList paths = {0};
    EACH (const Held, held, live->held)
        PUSH(arena, &paths, held->open.path);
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
