#include "engine/live_stamps.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"
#include "config/madr_lint_names.h"
#include "workspace/git_process.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/* A file's times come from a clock that is a tick behind, or on some file systems two seconds. */
enum { SECOND = 1000000000, TICK = SECOND / 50, COARSE_TICK = 2 * SECOND };

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

static Stamp stamp_of(Str path) {
    struct stat info;
    return stat(C_PATH(path), &info) == 0 ? (Stamp){path, info.st_ino, nanoseconds(info.st_ctim)}
                                          : (Stamp){path};
}

static void add(Stamps *stamps, const Workspace *workspace, Str path) {
    Stamp stamp = stamp_of(path_join(workspace->arena, workspace->root, path));
    uint64_t tick = stamp.changed % SECOND ? TICK : COARSE_TICK;
    stamps->in_doubt |= stamp.changed + tick >= stamps->begun && stamp.changed <= now();
    PUSH(workspace->arena, &stamps->stamps, stamp);
}

/* A folder's stamp shows the files that come and go in it. */
static void add_folders(Stamps *stamps, const Workspace *workspace, Map *seen, Str folder) {
    for (; map_add(seen, folder); folder = path_folder(folder))
        add(stamps, workspace, folder);
}

Stamps stamps_begin(void) {
    return (Stamps){now()};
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
static bool has_same_text(int root, File *file) {
    Arena scratch = {0};
    FileContent content;
    bool same = file_read_at(&scratch, root, file->path, FILE_MAX_BYTES, &content, NULL) &&
                str_hash(content.text) == file->kept.stamp.hash;
    if (same)
        file->kept.stamp.hash = content.stamp.hash;
    arena_free(&scratch);
    return same;
}

static bool file_holds(int root, File *file) {
    FileStamp then = file->kept.stamp;
    char path[PATH_MAX];
    struct stat info;
    return !file->outdated && fstatat(root, file_terminate_path(path, file->path), &info, 0) == 0 &&
           (size_t)info.st_size == then.size && info.st_ino == then.inode &&
           nanoseconds(info.st_mtim) == then.modified && (!then.hash || has_same_text(root, file));
}

bool stamps_hold(const Stamps *stamps, FileStore *files) {
    if (stamps->in_doubt)
        return false;
    EACH (const Stamp, then, stamps->stamps) {
        Stamp stamp = stamp_of(then->path);
        if (stamp.inode != then->inode || stamp.changed != then->changed)
            return false;
    }
    int root = open(C_PATH(files->root), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (root < 0)
        return false;
    bool holds = true;
    for (FileId id = 0; holds && id < files->files.count; id++)
        holds = files_buffer_of(files, id) || file_holds(root, &files->files.items[id]);
    close(root);
    return holds;
}
