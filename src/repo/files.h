/* The files of one root. Any file has an ID, a path and a text, from disk or from an editor's
 * buffer, and is read once. */
#ifndef ADRFIX_REPO_FILES_H
#define ADRFIX_REPO_FILES_H

#include "base/map.h"
#include "os/file.h"

typedef size_t FileId;

typedef struct {
    Str path;            /* from the root */
    Str real_path;       /* the same, or a symbolic link's target */
    FileContent content; /* as it was read */
    bool selected;       /* findings in it, or caused by it, count */
    bool paths_hold;     /* `content` is known to have no dead path */
} File;

/* Stands in for the file at `path`, which need not exist. */
typedef struct {
    Str path;
    Str text;
} Buffer;

typedef VEC(Buffer) BufferList;

typedef struct {
    Str root;
    BufferList buffers; /* with paths from the root; see files_add_buffer */
    Map buffer_at;      /* from a path to its place among those */
    VEC(File) files;
} FileStore;

static inline const File *files_get(const FileStore *store, FileId id) {
    return &store->files.items[id];
}
/* Of two for one path, the later counts. */
void files_add_buffer(FileStore *store, Arena *arena, Buffer buffer);
/* NULL if the path has none. */
const Buffer *files_buffer(const FileStore *store, Str path);
/* Under either of its paths. */
const Buffer *files_buffer_of(const FileStore *store, FileId id);

/* Reads up to FILE_MAX_BYTES + 1 bytes of it. This may run on several threads at once, for
 * different files. `arena` must last as long as the store. */
bool files_read(FileStore *store, FileId id, Arena *arena, Error *error);
/* Any file's text as the store would have it, for one look: up to `limit` + 1 bytes from disk, or
 * its buffer. Empty if it cannot be read. */
Str files_peek(const FileStore *store, Arena *arena, Str path, size_t limit);

#endif
