/* What the portable files of this folder ask of `posix` or `windows`. */
#ifndef ADRFIX_OS_SYSTEM_H
#define ADRFIX_OS_SYSTEM_H

#include "os/file.h"

/* Whether the usual file system takes names that differ only in letter case for one. */
extern const bool SYSTEM_IGNORES_CASE;

typedef enum { LINKS_FOLLOWED, LINKS_REFUSED } Links;

typedef struct {
    union {
        int descriptor;
        void *handle;
    };
    FileInfo info;
} OpenedFile;

/* For reading. If one of these two fails, errno says why. */
bool system_open_file(Str path, Links links, OpenedFile *file);
/* Goes on from `*len` until `bytes` has `size`, or the file ends. */
bool system_read_file(OpenedFile file, char *bytes, size_t size, size_t *len);
void system_close_file(OpenedFile file);

bool system_wildcard_matches(Str pattern, Str text);

typedef struct Thread Thread;

/* As much as glibc gives; musl and macOS give far less. */
enum { THREAD_STACK_BYTES = 8 * 1024 * 1024 };

/* NULL if there can be no more threads. */
Thread *thread_start(Arena *arena, void (*task)(void *argument), void *argument);
void thread_join(Thread *thread);
void thread_yield(void);
size_t system_core_count(void);

#endif
