/* Reading the file system. Where that ignores letter case, so do these functions, but for the two
 * that say otherwise: a link or a guessed name must fare on every system as it does on a forge. */
#ifndef ADRFIX_OS_FILE_H
#define ADRFIX_OS_FILE_H

#include "base/error.h"

/* The most that adrfix reads of a text. */
enum { FILE_MAX_BYTES = 16 * 1024 * 1024 };

/* Tells one version of a file from the next. */
typedef struct {
    size_t size;
    uint64_t inode;
    uint64_t modified; /* in nanoseconds */
    uint64_t hash;     /* only of a file so new that another save could get the same time; else 0 */
} FileStamp;

typedef struct {
    Str text; /* a NUL follows it */
    FileStamp stamp;
} FileContent;

/* Reads a regular file, at most `limit` + 1 bytes of it, so that the caller can tell one that is
 * too long. `path` counts from `folder`, which may be empty, and is what an error names. */
bool file_load(Arena *arena, Str folder, Str path, size_t limit, FileContent *content,
               Error *error);
/* Only under its exact name. */
bool file_load_unless_link(Arena *arena, Str folder, Str path, size_t limit, FileContent *content);
/* The same, but a file that is too long, or has a NUL among its first bytes, is read no further. */
bool file_load_text(Arena *arena, Str folder, Str path, FileContent *content);
bool file_read(Arena *arena, Str path, size_t limit, Str *text, Error *error);
/* Reads the whole of root/path, and fails unless it is still the version that began with
 * `known.text` and had that stamp. */
bool file_read_again(Arena *arena, Str root, Str path, FileContent known, Str *text, Error *error);
/* The error for a file that is no longer what was read. Always false. */
bool file_fail_changed(Str path, Error *error);

typedef enum { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_LINK, FILE_SPECIAL } FileKind;

typedef struct {
    FileKind kind;
    size_t size;
    uint64_t device;
    uint64_t inode;
    uint64_t modified; /* in nanoseconds, as clock_now gives them */
    uint64_t changed;  /* its text, name or attributes; no program can set this */
} FileInfo;

/* Of a symbolic link itself. A file that is absent is no error. */
bool file_examine(Str path, FileInfo *info, Error *error);
/* In these two, what cannot be examined is absent. The second follows symbolic links. */
FileInfo file_info(Str path);
FileInfo file_target_info(Str path);

static inline bool file_is_same(FileInfo a, FileInfo b) {
    return a.kind != FILE_ABSENT && a.device == b.device && a.inode == b.inode;
}

/* Under exactly this name. A broken symbolic link exists too. */
bool file_exists(Str path);
bool file_is_folder(Str path);
/* Through any symbolic links. */
bool file_is_regular(Str path);
/* A regular file of this user's. */
bool file_is_own(Str path);
/* The absolute path with no symbolic links, in the letter case that it has on disk. */
bool file_real_path(Arena *arena, Str path, Str *real, Error *error);

#endif
