/* The files of one root. Any file has an ID, a path and a text, from disk or from an editor's
 * buffer.
 *
 * A file is read once. Whoever reads it says how much of it to keep, because most of a record is
 * prose that no rule looks at, and keeping that would double the memory. If the rest is asked for
 * after all, the store fetches it and makes sure that the file has not changed. */
#ifndef ADRFIX_REPO_FILES_H
#define ADRFIX_REPO_FILES_H

#include "base/map.h"
#include "os/file.h"

typedef size_t FileId;

typedef struct {
    Str path;         /* from the root */
    Str real_path;    /* the same, or a symbolic link's target */
    FileContent kept; /* whole lines from its start */
    bool selected;    /* findings in it, or caused by it, count */
    bool outdated;    /* it changed on disk after it was read */
} File;

/* Stands in for the file at `path`, which need not exist. */
typedef struct {
    Str path;
    Str text;
} Buffer;

typedef VEC(Buffer) BufferList;

typedef struct {
    Str root;
    BufferList buffers; /* with paths from the root */
    VEC(File) files;
} FileStore;

/* Empties the store, and makes room for that many. */
void files_reserve(FileStore *store, Arena *arena, size_t count);
FileId files_add(FileStore *store, Arena *arena, Str path, Str real_path);
static inline const File *files_get(const FileStore *store, FileId id) {
    return &store->files.items[id];
}
/* NULL if the path has none. */
const Buffer *files_buffer(const FileStore *store, Str path);
/* Under either of its paths. */
const Buffer *files_buffer_of(const FileStore *store, FileId id);

/* These three may run on several threads at once, for different files. */

/* Reads up to FILE_MAX_BYTES + 1 bytes. */
bool files_read(FileStore *store, FileId id, Arena *arena, Str *text, Error *error);
/* `start` is what was read, or its first lines, and must last as long as the store. */
void files_keep(FileStore *store, FileId id, Str start);
/* The whole text. `arena` must last as long as the store. */
Str files_text(FileStore *store, FileId id, Arena *arena);

/* Fails if files_text met a file that had changed. */
bool files_check(const FileStore *store, Error *error);

#endif
