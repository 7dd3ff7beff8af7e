#include "engine/live_stamps.h"

#include "base/path.h"
#include "config/madr_lint_names.h"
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
                str_hash(content.text) == file->kept.stamp.hash;
    if (same)
        file->kept.stamp.hash = content.stamp.hash;
    arena_free(&scratch);
    return same;
}

static bool file_holds(Str root, File *file) {
    FileStamp then = file->kept.stamp;
    Arena scratch = {0};
    FileInfo info = file_target_info(path_join(&scratch, root, file->path));
    arena_free(&scratch);
    return !file->outdated && info.size == then.size && info.inode == then.inode &&
           info.modified == then.modified && (!then.hash || has_same_text(root, file));
}

bool stamps_hold(const Stamps *stamps, FileStore *files) {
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
